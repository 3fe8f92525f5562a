package org.ciconia.mock.login;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.saml.crypto.Keys;
import org.ciconia.saml.exchange.Freshness;
import org.ciconia.saml.exchange.RequestChecks;
import org.ciconia.saml.exchange.ResponseWriter;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataWriter;
import org.ciconia.saml.model.Country;

/** One country's test IdP, under its own path and keys. */
public record MockIdp(
        String name,
        Country country,
        Map<String, Citizen> citizens,
        RequestChecks checks,
        ResponseWriter responses,
        MetadataWriter metadata) {
    public static MockIdp of(
            String name, Country country, String serverUrl, Keys keys, List<Citizen> everyone, Freshness freshness) {
        Endpoints endpoints = new Endpoints(serverUrl + "/" + name);
        Map<String, Citizen> citizens = new LinkedHashMap<>();
        everyone.stream()
                .filter(citizen -> citizen.country().equals(country))
                .forEach(citizen -> citizens.put(citizen.username(), citizen));
        return new MockIdp(
                name,
                country,
                citizens,
                new RequestChecks(endpoints, freshness),
                new ResponseWriter(endpoints, keys, freshness.clock(), freshness.limits()),
                new MetadataWriter(endpoints, keys, freshness.clock()));
    }

    Optional<Citizen> authenticate(String username, String password) {
        return Optional.ofNullable(citizens.get(Citizen.normalise(username)))
                .filter(citizen -> citizen.password().equals(password));
    }
}
