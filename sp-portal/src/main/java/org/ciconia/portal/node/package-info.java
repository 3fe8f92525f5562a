@NullMarked
package org.ciconia.portal.node;

import org.jspecify.annotations.NullMarked;
