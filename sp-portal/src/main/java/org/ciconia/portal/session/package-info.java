@NullMarked
package org.ciconia.portal.session;

import org.jspecify.annotations.NullMarked;
