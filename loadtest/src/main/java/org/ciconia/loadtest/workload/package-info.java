@NullMarked
package org.ciconia.loadtest.workload;

import org.jspecify.annotations.NullMarked;
