@NullMarked
package org.ciconia.devkit.tier;

import org.jspecify.annotations.NullMarked;
