package org.ciconia.loadtest.workload;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One HTTP request: a GET, or a POST of the form. */
public record Call(String url, @Nullable Map<String, Object> form) {}
