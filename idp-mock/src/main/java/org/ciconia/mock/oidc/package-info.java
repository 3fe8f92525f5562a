@NullMarked
package org.ciconia.mock.oidc;

import org.jspecify.annotations.NullMarked;
