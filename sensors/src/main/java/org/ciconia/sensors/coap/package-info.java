@NullMarked
package org.ciconia.sensors.coap;

import org.jspecify.annotations.NullMarked;
