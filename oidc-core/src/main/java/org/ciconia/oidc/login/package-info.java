@NullMarked
package org.ciconia.oidc.login;

import org.jspecify.annotations.NullMarked;
