@NullMarked
package org.ciconia.node.testlogin;

import org.jspecify.annotations.NullMarked;
