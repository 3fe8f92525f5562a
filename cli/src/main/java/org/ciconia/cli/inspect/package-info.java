@NullMarked
package org.ciconia.cli.inspect;

import org.jspecify.annotations.NullMarked;
