package org.ciconia.mock.citizen;

import java.util.Locale;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Identity;

/** An invented citizen. */
public record Citizen(Country country, String username, String password, Identity identity) {
    public static String normalise(String username) {
        return username.strip().toLowerCase(Locale.ROOT);
    }
}
