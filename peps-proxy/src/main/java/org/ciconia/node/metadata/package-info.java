@NullMarked
package org.ciconia.node.metadata;

import org.jspecify.annotations.NullMarked;
