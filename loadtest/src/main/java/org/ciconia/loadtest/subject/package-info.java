@NullMarked
package org.ciconia.loadtest.subject;

import org.jspecify.annotations.NullMarked;
