@NullMarked
package org.ciconia.oidc.keys;

import org.jspecify.annotations.NullMarked;
