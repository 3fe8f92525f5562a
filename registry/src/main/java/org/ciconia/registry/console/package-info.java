@NullMarked
package org.ciconia.registry.console;

import org.jspecify.annotations.NullMarked;
