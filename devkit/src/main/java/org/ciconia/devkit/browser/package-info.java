@NullMarked
package org.ciconia.devkit.browser;

import org.jspecify.annotations.NullMarked;
