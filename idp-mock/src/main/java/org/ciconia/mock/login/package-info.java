@NullMarked
package org.ciconia.mock.login;

import org.jspecify.annotations.NullMarked;
