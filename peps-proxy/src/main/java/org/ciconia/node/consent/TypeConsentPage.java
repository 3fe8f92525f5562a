package org.ciconia.node.consent;

import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.web.page.Page;

/** Before signing in: which kinds of data the service asks for. */
public record TypeConsentPage(String handle, Service service, Need need) implements Page {
    @Override
    public String name() {
        return "types";
    }
}
