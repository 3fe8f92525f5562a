@NullMarked
package org.ciconia.saml.model;

import org.jspecify.annotations.NullMarked;
