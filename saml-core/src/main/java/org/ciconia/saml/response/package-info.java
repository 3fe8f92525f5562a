@NullMarked
package org.ciconia.saml.response;

import org.jspecify.annotations.NullMarked;
