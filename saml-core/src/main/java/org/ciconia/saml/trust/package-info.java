@NullMarked
package org.ciconia.saml.trust;

import org.jspecify.annotations.NullMarked;
