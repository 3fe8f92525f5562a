@NullMarked
package org.ciconia.cli.demo;

import org.jspecify.annotations.NullMarked;
