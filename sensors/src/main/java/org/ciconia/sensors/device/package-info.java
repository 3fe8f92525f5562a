@NullMarked
package org.ciconia.sensors.device;

import org.jspecify.annotations.NullMarked;
