@NullMarked
package org.ciconia.web.health;

import org.jspecify.annotations.NullMarked;
