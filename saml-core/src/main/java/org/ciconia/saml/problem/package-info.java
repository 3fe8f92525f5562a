@NullMarked
package org.ciconia.saml.problem;

import org.jspecify.annotations.NullMarked;
