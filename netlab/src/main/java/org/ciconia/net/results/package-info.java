@NullMarked
package org.ciconia.net.results;

import org.jspecify.annotations.NullMarked;
