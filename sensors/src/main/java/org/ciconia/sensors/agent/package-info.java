@NullMarked
package org.ciconia.sensors.agent;

import org.jspecify.annotations.NullMarked;
