@NullMarked
package org.ciconia.portal;

import org.jspecify.annotations.NullMarked;
