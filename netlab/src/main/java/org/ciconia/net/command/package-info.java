@NullMarked
package org.ciconia.net.command;

import org.jspecify.annotations.NullMarked;
