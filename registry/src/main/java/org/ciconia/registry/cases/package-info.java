@NullMarked
package org.ciconia.registry.cases;

import org.jspecify.annotations.NullMarked;
