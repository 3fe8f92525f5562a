@NullMarked
package org.ciconia.oidc.party;

import org.jspecify.annotations.NullMarked;
