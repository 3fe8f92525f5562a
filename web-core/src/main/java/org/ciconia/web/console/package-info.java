@NullMarked
package org.ciconia.web.console;

import org.jspecify.annotations.NullMarked;
