@NullMarked
package org.ciconia.loadtest;

import org.jspecify.annotations.NullMarked;
