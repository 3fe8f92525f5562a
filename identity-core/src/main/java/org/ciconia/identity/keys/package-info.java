@NullMarked
package org.ciconia.identity.keys;

import org.jspecify.annotations.NullMarked;
