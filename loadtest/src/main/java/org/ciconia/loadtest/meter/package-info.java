@NullMarked
package org.ciconia.loadtest.meter;

import org.jspecify.annotations.NullMarked;
