@NullMarked
package org.ciconia.web.listen;

import org.jspecify.annotations.NullMarked;
