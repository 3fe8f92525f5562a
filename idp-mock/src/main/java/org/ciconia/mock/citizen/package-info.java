@NullMarked
package org.ciconia.mock.citizen;

import org.jspecify.annotations.NullMarked;
