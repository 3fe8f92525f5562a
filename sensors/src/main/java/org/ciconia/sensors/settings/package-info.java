@NullMarked
package org.ciconia.sensors.settings;

import org.jspecify.annotations.NullMarked;
