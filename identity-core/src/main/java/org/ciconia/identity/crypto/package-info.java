@NullMarked
package org.ciconia.identity.crypto;

import org.jspecify.annotations.NullMarked;
