@NullMarked
package org.ciconia.wallet.status;

import org.jspecify.annotations.NullMarked;
