@NullMarked
package org.ciconia.registry.oidc;

import org.jspecify.annotations.NullMarked;
