package org.ciconia.saml.model;

import org.jspecify.annotations.Nullable;

/**
 * A request for a login, whichever profile carried it.
 *
 * @param citizenCountry absent until the requester or the citizen has named it
 */
public record LoginRequest(
        Service service, Need need, @Nullable Country citizenCountry) {
    public LoginRequest withCitizenCountry(Country country) {
        return new LoginRequest(service, need, country);
    }

    public LoginRequest withNeed(Need changed) {
        return new LoginRequest(service, changed, citizenCountry);
    }
}
