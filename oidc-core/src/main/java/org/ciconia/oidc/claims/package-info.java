@NullMarked
package org.ciconia.oidc.claims;

import org.jspecify.annotations.NullMarked;
