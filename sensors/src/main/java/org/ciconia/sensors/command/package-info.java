@NullMarked
package org.ciconia.sensors.command;

import org.jspecify.annotations.NullMarked;
