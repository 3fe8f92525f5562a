@NullMarked
package org.ciconia.node.trust;

import org.jspecify.annotations.NullMarked;
