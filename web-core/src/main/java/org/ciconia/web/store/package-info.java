@NullMarked
package org.ciconia.web.store;

import org.jspecify.annotations.NullMarked;
