package org.ciconia.loadtest.workload;

import org.jspecify.annotations.Nullable;

/** What a call brought back. */
public record Answer(int status, @Nullable String location, String body) {}
