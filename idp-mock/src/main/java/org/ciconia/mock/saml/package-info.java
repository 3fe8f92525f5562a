@NullMarked
package org.ciconia.mock.saml;

import org.jspecify.annotations.NullMarked;
