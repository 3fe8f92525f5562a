@NullMarked
package org.ciconia.web.settings;

import org.jspecify.annotations.NullMarked;
