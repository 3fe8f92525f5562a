@NullMarked
package org.ciconia.web.page;

import org.jspecify.annotations.NullMarked;
