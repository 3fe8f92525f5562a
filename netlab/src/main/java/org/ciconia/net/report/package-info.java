@NullMarked
package org.ciconia.net.report;

import org.jspecify.annotations.NullMarked;
