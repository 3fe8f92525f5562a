@NullMarked
package org.ciconia.cli;

import org.jspecify.annotations.NullMarked;
