@NullMarked
package org.ciconia.sensors.text;

import org.jspecify.annotations.NullMarked;
