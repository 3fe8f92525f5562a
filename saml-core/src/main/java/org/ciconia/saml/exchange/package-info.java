@NullMarked
package org.ciconia.saml.exchange;

import org.jspecify.annotations.NullMarked;
