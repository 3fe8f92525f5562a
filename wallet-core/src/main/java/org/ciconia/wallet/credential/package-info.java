@NullMarked
package org.ciconia.wallet.credential;

import org.jspecify.annotations.NullMarked;
