@NullMarked
package org.ciconia.cli.registry;

import org.jspecify.annotations.NullMarked;
