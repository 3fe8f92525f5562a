@NullMarked
package org.ciconia.saml.xml;

import org.jspecify.annotations.NullMarked;
