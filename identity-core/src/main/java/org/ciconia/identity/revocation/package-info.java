@NullMarked
package org.ciconia.identity.revocation;

import org.jspecify.annotations.NullMarked;
