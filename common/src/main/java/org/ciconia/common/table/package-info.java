@NullMarked
package org.ciconia.common.table;

import org.jspecify.annotations.NullMarked;
