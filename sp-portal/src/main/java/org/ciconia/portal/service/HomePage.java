package org.ciconia.portal.service;

import java.util.List;
import java.util.Optional;
import org.ciconia.web.page.Page;
import org.jspecify.annotations.Nullable;

/** @param signOutToken present while someone is signed in */
public record HomePage(
        List<PortalService> services, @Nullable String signOutToken) implements Page {
    @Override
    public String name() {
        return "home";
    }

    @Override
    public Optional<String> path() {
        return Optional.of("/");
    }
}
