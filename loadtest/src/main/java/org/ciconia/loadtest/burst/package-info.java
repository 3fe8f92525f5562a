@NullMarked
package org.ciconia.loadtest.burst;

import org.jspecify.annotations.NullMarked;
