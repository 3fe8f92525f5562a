@NullMarked
package org.ciconia.sensors.station;

import org.jspecify.annotations.NullMarked;
