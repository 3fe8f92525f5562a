@NullMarked
package org.ciconia.net.responder;

import org.jspecify.annotations.NullMarked;
