@NullMarked
package org.ciconia.sensors.ingest;

import org.jspecify.annotations.NullMarked;
