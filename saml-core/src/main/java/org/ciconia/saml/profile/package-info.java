@NullMarked
package org.ciconia.saml.profile;

import org.jspecify.annotations.NullMarked;
