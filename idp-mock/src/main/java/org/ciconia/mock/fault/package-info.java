@NullMarked
package org.ciconia.mock.fault;

import org.jspecify.annotations.NullMarked;
