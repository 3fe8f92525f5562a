@NullMarked
package org.ciconia.sensors;

import org.jspecify.annotations.NullMarked;
