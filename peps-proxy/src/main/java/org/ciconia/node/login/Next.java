package org.ciconia.node.login;

import org.ciconia.saml.binding.Outbound;
import org.ciconia.web.page.Page;

/** Where a step leaves the browser. */
sealed interface Next {
    record Show(Page page) implements Next {}

    /** To a page of ours by a GET, so that reloading it and coming back to it do no harm. */
    record Go(String path) implements Next {}

    record Send(Outbound message) implements Next {}
}
