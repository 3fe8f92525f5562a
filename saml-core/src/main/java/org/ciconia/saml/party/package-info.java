@NullMarked
package org.ciconia.saml.party;

import org.jspecify.annotations.NullMarked;
