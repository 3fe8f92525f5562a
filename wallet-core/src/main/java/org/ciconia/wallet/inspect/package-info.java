@NullMarked
package org.ciconia.wallet.inspect;

import org.jspecify.annotations.NullMarked;
