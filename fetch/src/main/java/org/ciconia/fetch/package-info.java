@NullMarked
package org.ciconia.fetch;

import org.jspecify.annotations.NullMarked;
