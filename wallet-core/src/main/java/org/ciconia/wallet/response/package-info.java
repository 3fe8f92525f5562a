@NullMarked
package org.ciconia.wallet.response;

import org.jspecify.annotations.NullMarked;
