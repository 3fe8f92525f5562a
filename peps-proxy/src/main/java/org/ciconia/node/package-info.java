@NullMarked
package org.ciconia.node;

import org.jspecify.annotations.NullMarked;
