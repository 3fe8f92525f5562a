@NullMarked
package org.ciconia.net.far;

import org.jspecify.annotations.NullMarked;
