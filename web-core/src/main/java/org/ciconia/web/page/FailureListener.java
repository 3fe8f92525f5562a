package org.ciconia.web.page;

import jakarta.servlet.http.HttpServletRequest;
import org.ciconia.saml.problem.Failure;

/** Hears of the failures that end on a page, and so have a reference that a citizen may quote. */
public interface FailureListener {
    void failed(Failure failure, HttpServletRequest request);

    /** That many requests were given this one reference. */
    void repeated(Failure failure, long count);
}
