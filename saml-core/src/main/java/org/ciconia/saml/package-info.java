@NullMarked
package org.ciconia.saml;

import org.jspecify.annotations.NullMarked;
