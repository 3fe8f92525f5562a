@NullMarked
package org.ciconia.node.face.oidc;

import org.jspecify.annotations.NullMarked;
