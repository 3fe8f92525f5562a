package org.ciconia.saml.metadata;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.model.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * What metadata says of a party that we ask.
 *
 * @param endpoints every SingleSignOnService, also those with a binding that we do not speak
 * @param attributes the names that it says it supports; empty if it does not say
 * @param test whether it declares itself a test system
 */
public record IdpRole(
        String entityId,
        @Nullable Instant validUntil,
        @Nullable String nodeCountry,
        List<X509Certificate> signing,
        List<Endpoint> endpoints,
        List<String> attributes,
        boolean test,
        Capabilities capabilities) {
    public record Endpoint(String binding, String url) {}

    IdpRole undated() {
        return new IdpRole(entityId, null, nodeCountry, signing, endpoints, attributes, test, capabilities);
    }

    public Map<Binding, String> sso() {
        Map<Binding, String> urls = new EnumMap<>(Binding.class);
        for (Binding binding : Binding.values()) {
            endpoints.stream()
                    .filter(endpoint -> endpoint.binding().equals(binding.uri()))
                    .findFirst()
                    .ifPresent(endpoint -> urls.put(binding, endpoint.url()));
        }
        return urls;
    }

    public boolean supports(Attribute attribute) {
        return attributes.isEmpty() || attributes.stream().anyMatch(attribute::isNamed);
    }
}
