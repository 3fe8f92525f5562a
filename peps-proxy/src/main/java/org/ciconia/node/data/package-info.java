@NullMarked
package org.ciconia.node.data;

import org.jspecify.annotations.NullMarked;
