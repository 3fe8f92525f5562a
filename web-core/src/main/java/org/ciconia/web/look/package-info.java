@NullMarked
package org.ciconia.web.look;

import org.jspecify.annotations.NullMarked;
