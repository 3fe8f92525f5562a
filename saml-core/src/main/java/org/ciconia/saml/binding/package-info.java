@NullMarked
package org.ciconia.saml.binding;

import org.jspecify.annotations.NullMarked;
