@NullMarked
package org.ciconia.portal.service;

import org.jspecify.annotations.NullMarked;
