@NullMarked
package org.ciconia.net.probe;

import org.jspecify.annotations.NullMarked;
