/** Explains tokens and documents for {@code ciconia inspect}. */
@NullMarked
package org.ciconia.oidc.inspect;

import org.jspecify.annotations.NullMarked;
