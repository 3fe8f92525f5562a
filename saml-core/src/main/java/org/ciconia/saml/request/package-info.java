@NullMarked
package org.ciconia.saml.request;

import org.jspecify.annotations.NullMarked;
