@NullMarked
package org.ciconia.web.admission;

import org.jspecify.annotations.NullMarked;
