@NullMarked
package org.ciconia.wallet.party;

import org.jspecify.annotations.NullMarked;
