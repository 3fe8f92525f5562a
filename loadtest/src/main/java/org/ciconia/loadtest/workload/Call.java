package org.ciconia.loadtest.workload;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/** One HTTP request: a GET, or a POST of the URL-encoded form. */
public record Call(URI url, @Nullable String form) {
    /** Without the query and path parameters, which may hold a whole message or a session's id. */
    public String request() {
        return (form == null ? "GET " : "POST ")
                + (url.getRawPath().isEmpty() ? "/" : url.getRawPath().replaceAll(";[^/]*", ""));
    }
}
