@NullMarked
package org.ciconia.loadtest.report;

import org.jspecify.annotations.NullMarked;
