@NullMarked
package org.ciconia.portal.login;

import org.jspecify.annotations.NullMarked;
