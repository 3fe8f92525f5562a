@NullMarked
package org.ciconia.node.audit;

import org.jspecify.annotations.NullMarked;
