package org.ciconia.loadtest.measure;

import java.util.List;

/** Everything that was recorded of one load. */
public record Step(Load load, List<Sample> samples, List<HopTime> hops, Usage usage) {}
