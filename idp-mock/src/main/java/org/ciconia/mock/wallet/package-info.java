@NullMarked
package org.ciconia.mock.wallet;

import org.jspecify.annotations.NullMarked;
