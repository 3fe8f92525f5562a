@NullMarked
package org.ciconia.command.node;

import org.jspecify.annotations.NullMarked;
