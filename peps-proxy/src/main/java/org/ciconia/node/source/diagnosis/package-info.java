@NullMarked
package org.ciconia.node.source.diagnosis;

import org.jspecify.annotations.NullMarked;
