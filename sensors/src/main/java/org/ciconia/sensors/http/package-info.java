@NullMarked
package org.ciconia.sensors.http;

import org.jspecify.annotations.NullMarked;
