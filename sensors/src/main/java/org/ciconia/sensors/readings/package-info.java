@NullMarked
package org.ciconia.sensors.readings;

import org.jspecify.annotations.NullMarked;
