@NullMarked
package org.ciconia.identity.mapping;

import org.jspecify.annotations.NullMarked;
