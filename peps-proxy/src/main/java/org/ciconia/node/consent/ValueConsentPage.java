package org.ciconia.node.consent;

import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Service;
import org.ciconia.web.page.Page;

/** After signing in: the values themselves, before they leave the country. */
public record ValueConsentPage(String handle, Service service, Identity identity, String sealed) implements Page {
    @Override
    public String name() {
        return "values";
    }
}
