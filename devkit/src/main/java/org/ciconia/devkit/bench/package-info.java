@NullMarked
package org.ciconia.devkit.bench;

import org.jspecify.annotations.NullMarked;
