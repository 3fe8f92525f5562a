package org.ciconia.mock.citizen;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.jspecify.annotations.Nullable;

/**
 * An invented person or company.
 *
 * @param national further attributes, by the URIs under which they are sent
 * @param actsFor whom this person represents at every login
 */
public record Citizen(
        Country country,
        String username,
        String password,
        Identity identity,
        Map<String, List<String>> national,
        @Nullable Citizen actsFor) {
    public static String normalise(String username) {
        return username.strip().toLowerCase(Locale.ROOT);
    }

    /** Whom a login of this citizen is about. */
    public Citizen subject() {
        return requireNonNullElse(actsFor, this);
    }

    public String displayName() {
        return identity.first(Attribute.SURNAME)
                .map(surname -> (identity.first(Attribute.GIVEN_NAME).orElse("") + " " + surname).strip())
                .or(() -> identity.first(Attribute.LEGAL_NAME))
                .orElse(username);
    }

    Citizen actingFor(Citizen other) {
        return new Citizen(country, username, password, identity, national, other);
    }
}
