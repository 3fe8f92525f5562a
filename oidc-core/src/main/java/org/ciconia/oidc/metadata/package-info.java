@NullMarked
package org.ciconia.oidc.metadata;

import org.jspecify.annotations.NullMarked;
