/** Signing out, in no protocol. Start with {@link org.ciconia.node.logout.LogoutFlow}. */
@NullMarked
package org.ciconia.node.logout;

import org.jspecify.annotations.NullMarked;
