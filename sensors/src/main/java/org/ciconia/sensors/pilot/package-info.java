@NullMarked
package org.ciconia.sensors.pilot;

import org.jspecify.annotations.NullMarked;
