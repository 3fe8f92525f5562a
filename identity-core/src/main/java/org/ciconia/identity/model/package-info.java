@NullMarked
package org.ciconia.identity.model;

import org.jspecify.annotations.NullMarked;
