package org.ciconia.portal.service;

import java.util.Optional;
import org.ciconia.web.page.Page;

public record SignedOutPage() implements Page {
    @Override
    public String name() {
        return "signedout";
    }

    @Override
    public Optional<String> path() {
        return Optional.of("/signed-out");
    }
}
