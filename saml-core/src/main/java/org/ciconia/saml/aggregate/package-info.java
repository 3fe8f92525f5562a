@NullMarked
package org.ciconia.saml.aggregate;

import org.jspecify.annotations.NullMarked;
