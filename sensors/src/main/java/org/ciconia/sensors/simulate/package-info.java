@NullMarked
package org.ciconia.sensors.simulate;

import org.jspecify.annotations.NullMarked;
