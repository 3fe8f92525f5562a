@NullMarked
package org.ciconia.wallet.metadata;

import org.jspecify.annotations.NullMarked;
