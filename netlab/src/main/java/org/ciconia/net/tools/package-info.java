@NullMarked
package org.ciconia.net.tools;

import org.jspecify.annotations.NullMarked;
