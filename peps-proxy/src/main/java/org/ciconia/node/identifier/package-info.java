@NullMarked
package org.ciconia.node.identifier;

import org.jspecify.annotations.NullMarked;
