@NullMarked
package org.ciconia.registry.protocol;

import org.jspecify.annotations.NullMarked;
