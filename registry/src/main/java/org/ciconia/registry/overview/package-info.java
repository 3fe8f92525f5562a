@NullMarked
package org.ciconia.registry.overview;

import org.jspecify.annotations.NullMarked;
