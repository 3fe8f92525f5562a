@NullMarked
package org.ciconia.mock;

import org.jspecify.annotations.NullMarked;
