/** Asks a citizen's identity wallet, in OpenID4VP. */
@NullMarked
package org.ciconia.node.source.wallet;

import org.jspecify.annotations.NullMarked;
