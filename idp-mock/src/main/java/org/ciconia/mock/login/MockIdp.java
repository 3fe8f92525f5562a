package org.ciconia.mock.login;

import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Limits;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.oidc.Provider;
import org.ciconia.mock.saml.IdpMetadata;
import org.ciconia.mock.saml.RequestVerifier;
import org.ciconia.mock.saml.Responder;
import org.ciconia.saml.metadata.Endpoints;

/** One country's test IdP, under its own path and keys. */
public record MockIdp(
        String name,
        Country country,
        Map<String, Citizen> citizens,
        RequestVerifier requests,
        Responder responder,
        IdpMetadata metadata,
        Provider provider) {
    public static MockIdp of(
            String name,
            Country country,
            String serverUrl,
            Keys keys,
            List<Citizen> everyone,
            Clock clock,
            Limits limits,
            ReplayCache seen) {
        Endpoints endpoints = new Endpoints(serverUrl + "/" + name);
        Map<String, Citizen> citizens = new LinkedHashMap<>();
        everyone.stream()
                .filter(citizen -> citizen.country().equals(country))
                .forEach(citizen -> citizens.put(citizen.username(), citizen));
        return new MockIdp(
                name,
                country,
                citizens,
                new RequestVerifier(endpoints.sso(), clock, limits, seen),
                new Responder(endpoints.idpEntityId(), keys, clock, limits.messageLifetime()),
                new IdpMetadata(endpoints, keys, clock),
                new Provider(serverUrl + "/" + name, keys));
    }

    boolean knows(String username) {
        return citizens.containsKey(Citizen.normalise(username));
    }

    Optional<Citizen> authenticate(String username, String password) {
        return Optional.ofNullable(citizens.get(Citizen.normalise(username)))
                .filter(citizen -> citizen.password().equals(password));
    }
}
