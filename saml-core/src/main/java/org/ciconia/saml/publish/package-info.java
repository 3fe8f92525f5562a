@NullMarked
package org.ciconia.saml.publish;

import org.jspecify.annotations.NullMarked;
