@NullMarked
package org.ciconia.registry.signin;

import org.jspecify.annotations.NullMarked;
