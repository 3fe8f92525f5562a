@NullMarked
package org.ciconia.node.face.saml;

import org.jspecify.annotations.NullMarked;
