@NullMarked
package org.ciconia.registry.api;

import org.jspecify.annotations.NullMarked;
