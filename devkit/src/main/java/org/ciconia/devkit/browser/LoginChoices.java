package org.ciconia.devkit.browser;

import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.jspecify.annotations.Nullable;

/**
 * The login that someone wants walked. What is absent is left as the pages suggest it.
 *
 * @param password absent to take it from the mock IdP's list
 * @param idp which to take where there is a choice
 */
public record LoginChoices(
        Country country,
        @Nullable Level level,
        @Nullable String user,
        @Nullable String password,
        @Nullable String idp) {
    public LoginChoices(Country country, @Nullable Level level, @Nullable String user, @Nullable String password) {
        this(country, level, user, password, null);
    }
}
