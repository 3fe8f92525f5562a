package org.ciconia.saml.model;

import org.jspecify.annotations.Nullable;

/**
 * The service a citizen is signing in to, as consent pages name it.
 *
 * @param requesterId what eIDAS tells the citizen's country about who asks: the service provider's entityID
 */
public record Service(
        String id,
        String name,
        Country country,
        Sector sector,
        @Nullable String requesterId) {
    public Service(String id, String name, Country country) {
        this(id, name, country, Sector.PUBLIC, null);
    }
}
