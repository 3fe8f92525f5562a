package org.ciconia.portal.service;

import org.ciconia.identity.model.Level;
import org.ciconia.web.page.Page;
import org.jspecify.annotations.Nullable;

/**
 * Stands under a problem, and says whether the citizen is signed in all the same.
 *
 * @param level absent if they are not
 */
public record StandingPage(@Nullable Level level, String signOutToken) implements Page {

    @Override
    public String name() {
        return "standing";
    }
}
