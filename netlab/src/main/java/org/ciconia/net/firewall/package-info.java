@NullMarked
package org.ciconia.net.firewall;

import org.jspecify.annotations.NullMarked;
