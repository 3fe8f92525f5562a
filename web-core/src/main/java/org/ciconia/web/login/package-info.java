@NullMarked
package org.ciconia.web.login;

import org.jspecify.annotations.NullMarked;
