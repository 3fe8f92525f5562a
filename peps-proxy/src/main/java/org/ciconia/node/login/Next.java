package org.ciconia.node.login;

import org.ciconia.saml.binding.Outbound;
import org.ciconia.web.page.Page;

/** Where a step leaves the browser. */
sealed interface Next {
    record Show(Page page) implements Next {}

    record Send(Outbound message) implements Next {}
}
