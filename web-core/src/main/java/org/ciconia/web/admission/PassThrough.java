package org.ciconia.web.admission;

import jakarta.servlet.http.HttpServletRequest;

/** The requests that a server hands on to another. Their bodies are streamed, so they are neither read nor held to a form's size. */
public interface PassThrough {
    boolean isInUse();

    boolean covers(HttpServletRequest request);
}
