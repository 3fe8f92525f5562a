@NullMarked
package org.ciconia.net.campaign;

import org.jspecify.annotations.NullMarked;
