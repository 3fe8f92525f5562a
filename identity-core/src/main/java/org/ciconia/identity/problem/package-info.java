@NullMarked
package org.ciconia.identity.problem;

import org.jspecify.annotations.NullMarked;
