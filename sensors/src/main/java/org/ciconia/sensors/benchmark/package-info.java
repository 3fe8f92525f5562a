@NullMarked
package org.ciconia.sensors.benchmark;

import org.jspecify.annotations.NullMarked;
