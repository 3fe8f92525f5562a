@NullMarked
package org.ciconia.command;

import org.jspecify.annotations.NullMarked;
