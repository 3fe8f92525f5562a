package org.ciconia.web.page;

import jakarta.servlet.http.HttpServletRequest;
import org.ciconia.saml.problem.Failure;

/** Hears of each failure that ends on a page, and so has a reference that a citizen may quote. */
public interface FailureListener {
    void failed(Failure failure, HttpServletRequest request);
}
