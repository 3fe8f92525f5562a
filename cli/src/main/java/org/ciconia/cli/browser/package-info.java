@NullMarked
package org.ciconia.cli.browser;

import org.jspecify.annotations.NullMarked;
