@NullMarked
package org.ciconia.cli.net;

import org.jspecify.annotations.NullMarked;
