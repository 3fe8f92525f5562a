@NullMarked
package org.ciconia.net.sweep;

import org.jspecify.annotations.NullMarked;
