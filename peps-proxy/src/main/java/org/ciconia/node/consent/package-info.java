@NullMarked
package org.ciconia.node.consent;

import org.jspecify.annotations.NullMarked;
