@NullMarked
package org.ciconia.identity.party;

import org.jspecify.annotations.NullMarked;
