@NullMarked
package org.ciconia.cli.bench;

import org.jspecify.annotations.NullMarked;
