@NullMarked
package org.ciconia.node.source.oidc;

import org.jspecify.annotations.NullMarked;
