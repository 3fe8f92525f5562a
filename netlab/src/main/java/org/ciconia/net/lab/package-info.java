@NullMarked
package org.ciconia.net.lab;

import org.jspecify.annotations.NullMarked;
