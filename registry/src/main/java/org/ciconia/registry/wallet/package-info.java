@NullMarked
package org.ciconia.registry.wallet;

import org.jspecify.annotations.NullMarked;
