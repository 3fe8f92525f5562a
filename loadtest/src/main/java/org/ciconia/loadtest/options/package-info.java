@NullMarked
package org.ciconia.loadtest.options;

import org.jspecify.annotations.NullMarked;
