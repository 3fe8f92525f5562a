@NullMarked
package org.ciconia.common;

import org.jspecify.annotations.NullMarked;
