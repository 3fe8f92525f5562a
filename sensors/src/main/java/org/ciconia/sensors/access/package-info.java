@NullMarked
package org.ciconia.sensors.access;

import org.jspecify.annotations.NullMarked;
