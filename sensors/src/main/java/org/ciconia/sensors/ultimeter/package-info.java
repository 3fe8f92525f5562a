@NullMarked
package org.ciconia.sensors.ultimeter;

import org.jspecify.annotations.NullMarked;
