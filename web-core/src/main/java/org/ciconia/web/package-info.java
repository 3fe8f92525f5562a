@NullMarked
package org.ciconia.web;

import org.jspecify.annotations.NullMarked;
