@NullMarked
package org.ciconia.net;

import org.jspecify.annotations.NullMarked;
