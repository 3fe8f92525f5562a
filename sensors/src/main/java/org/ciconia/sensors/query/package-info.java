@NullMarked
package org.ciconia.sensors.query;

import org.jspecify.annotations.NullMarked;
