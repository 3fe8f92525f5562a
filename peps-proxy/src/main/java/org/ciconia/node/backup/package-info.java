@NullMarked
package org.ciconia.node.backup;

import org.jspecify.annotations.NullMarked;
