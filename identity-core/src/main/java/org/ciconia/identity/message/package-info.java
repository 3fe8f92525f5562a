@NullMarked
package org.ciconia.identity.message;

import org.jspecify.annotations.NullMarked;
