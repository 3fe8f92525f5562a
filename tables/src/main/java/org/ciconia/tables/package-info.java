@NullMarked
package org.ciconia.tables;

import org.jspecify.annotations.NullMarked;
