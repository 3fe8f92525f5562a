@NullMarked
package org.ciconia.wallet.claims;

import org.jspecify.annotations.NullMarked;
