@NullMarked
package org.ciconia.devkit.demo;

import org.jspecify.annotations.NullMarked;
