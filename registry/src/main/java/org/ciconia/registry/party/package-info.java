@NullMarked
package org.ciconia.registry.party;

import org.jspecify.annotations.NullMarked;
