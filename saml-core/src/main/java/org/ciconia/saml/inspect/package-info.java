@NullMarked
package org.ciconia.saml.inspect;

import org.jspecify.annotations.NullMarked;
