package org.ciconia.saml.model;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * A request for a login, whichever profile carried it.
 *
 * @param citizenCountry absent until the requester or the citizen has named it
 */
public record LoginRequest(
        Service service, Need need, @Nullable Country citizenCountry, Demands demands) {
    public LoginRequest {
        // A login that was stored without any has none.
        demands = requireNonNullElse(demands, Demands.NONE);
    }

    public LoginRequest(Service service, Need need, @Nullable Country citizenCountry) {
        this(service, need, citizenCountry, Demands.NONE);
    }

    public LoginRequest withDemands(Demands changed) {
        return new LoginRequest(service, need, citizenCountry, changed);
    }

    public LoginRequest withCitizenCountry(Country country) {
        return new LoginRequest(service, need, country, demands);
    }

    public LoginRequest withNeed(Need changed) {
        return new LoginRequest(service, changed, citizenCountry, demands);
    }
}
