@NullMarked
package org.ciconia.loadtest.knee;

import org.jspecify.annotations.NullMarked;
