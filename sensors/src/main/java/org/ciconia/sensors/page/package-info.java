@NullMarked
package org.ciconia.sensors.page;

import org.jspecify.annotations.NullMarked;
