@NullMarked
package org.ciconia.cli.node;

import org.jspecify.annotations.NullMarked;
