@NullMarked
package org.ciconia.saml.metadata;

import org.jspecify.annotations.NullMarked;
