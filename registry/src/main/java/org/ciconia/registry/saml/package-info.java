@NullMarked
package org.ciconia.registry.saml;

import org.jspecify.annotations.NullMarked;
