package org.ciconia.portal.service;

import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;

/** A service that the portal offers, and what it needs to know of a citizen. */
public record PortalService(Service service, String description, Need need) {
    public String path() {
        return "/services/" + service.id();
    }

    public boolean admits(Identity identity) {
        return identity.level().meets(need.level())
                && identity.attributes().keySet().containsAll(need.required());
    }
}
