@NullMarked
package org.ciconia.loadtest.gatling;

import org.jspecify.annotations.NullMarked;
