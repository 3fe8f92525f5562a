@NullMarked
package org.ciconia.net.compare;

import org.jspecify.annotations.NullMarked;
