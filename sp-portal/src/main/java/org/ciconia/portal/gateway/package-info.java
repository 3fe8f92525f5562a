/** The gateway to the applications behind the portal. */
@NullMarked
package org.ciconia.portal.gateway;

import org.jspecify.annotations.NullMarked;
