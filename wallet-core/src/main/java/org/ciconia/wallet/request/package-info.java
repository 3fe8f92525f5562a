@NullMarked
package org.ciconia.wallet.request;

import org.jspecify.annotations.NullMarked;
