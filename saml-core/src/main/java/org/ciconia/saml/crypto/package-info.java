@NullMarked
package org.ciconia.saml.crypto;

import org.jspecify.annotations.NullMarked;
