@NullMarked
package org.ciconia.cli.sensors;

import org.jspecify.annotations.NullMarked;
