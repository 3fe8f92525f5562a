@NullMarked
package org.ciconia.loadtest.stored;

import org.jspecify.annotations.NullMarked;
