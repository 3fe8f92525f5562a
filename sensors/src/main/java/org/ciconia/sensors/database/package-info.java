@NullMarked
package org.ciconia.sensors.database;

import org.jspecify.annotations.NullMarked;
