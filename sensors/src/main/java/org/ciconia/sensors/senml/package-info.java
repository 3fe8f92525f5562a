@NullMarked
package org.ciconia.sensors.senml;

import org.jspecify.annotations.NullMarked;
