package org.ciconia.portal.service;

import java.util.Optional;
import org.ciconia.identity.model.Identity;
import org.ciconia.web.page.Page;
import org.ciconia.web.page.View;

/** A service, as a signed-in citizen sees it. */
public record ServicePage(PortalService offer, Identity identity, String ipVersion, String signOutToken)
        implements Page {
    @Override
    public String name() {
        return "service";
    }

    @Override
    public String title(View view) {
        return offer.name(view);
    }

    @Override
    public Optional<String> path() {
        return Optional.of(offer.path());
    }
}
