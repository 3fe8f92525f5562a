@NullMarked
package org.ciconia.node.source.saml;

import org.jspecify.annotations.NullMarked;
