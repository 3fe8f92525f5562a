@NullMarked
package org.ciconia.node.login;

import org.jspecify.annotations.NullMarked;
