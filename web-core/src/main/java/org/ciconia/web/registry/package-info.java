@NullMarked
package org.ciconia.web.registry;

import org.jspecify.annotations.NullMarked;
