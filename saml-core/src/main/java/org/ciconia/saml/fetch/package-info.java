@NullMarked
package org.ciconia.saml.fetch;

import org.jspecify.annotations.NullMarked;
