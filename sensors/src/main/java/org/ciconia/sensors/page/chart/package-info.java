@NullMarked
package org.ciconia.sensors.page.chart;

import org.jspecify.annotations.NullMarked;
