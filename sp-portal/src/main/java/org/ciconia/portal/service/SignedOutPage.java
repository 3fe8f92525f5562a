package org.ciconia.portal.service;

import java.util.Optional;
import org.ciconia.web.page.Page;
import org.jspecify.annotations.Nullable;

/** @param signOutToken present if someone is signed in after all */
public record SignedOutPage(@Nullable String signOutToken) implements Page {

    static final String PATH = "/signed-out";

    @Override
    public String name() {
        return signOutToken == null ? "signedout" : "signedin";
    }

    @Override
    public Optional<String> path() {
        return Optional.of(PATH);
    }
}
