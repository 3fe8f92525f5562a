@NullMarked
package org.ciconia.loadtest.measure;

import org.jspecify.annotations.NullMarked;
