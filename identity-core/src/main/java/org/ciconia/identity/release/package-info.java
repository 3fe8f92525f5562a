@NullMarked
package org.ciconia.identity.release;

import org.jspecify.annotations.NullMarked;
