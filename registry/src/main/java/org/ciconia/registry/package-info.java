@NullMarked
package org.ciconia.registry;

import org.jspecify.annotations.NullMarked;
