@NullMarked
package org.ciconia.saml.keys;

import org.jspecify.annotations.NullMarked;
