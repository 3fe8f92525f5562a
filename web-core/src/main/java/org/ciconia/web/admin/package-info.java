@NullMarked
package org.ciconia.web.admin;

import org.jspecify.annotations.NullMarked;
