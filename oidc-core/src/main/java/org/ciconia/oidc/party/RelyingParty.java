package org.ciconia.oidc.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy;
import org.jspecify.annotations.Nullable;

/** A service that speaks OpenID Connect: a client of ours. */
public record RelyingParty(
        String name,
        String displayName,
        Country country,
        Policy policy,
        String namespace,
        @Nullable String homeUrl,
        Metadata metadata)
        implements Party {

    /**
     * What it has registered, in the terms of RFC 7591.
     *
     * @param pushesRequests whether it may begin a login only with a pushed request
     * @param defaultAcrValues count when a request names no level
     * @param defaultMaxAge in seconds
     */
    public record Metadata(
            String clientId,
            List<String> redirectUris,
            List<String> postLogoutRedirectUris,
            Proof proof,
            JWSAlgorithm idTokenAlgorithm,
            boolean pushesRequests,
            List<String> defaultAcrValues,
            @Nullable Integer defaultMaxAge) {}

    /** How it proves who it is, at the token endpoint. */
    public sealed interface Proof {

        /** A public client has PKCE alone. */
        record None() implements Proof {}

        /** @param hash as {@link ClientSecrets#hash} writes it */
        record Secret(String hash) implements Proof {}

        record Keys(JWKSet keys) implements Proof {}

        record KeysAt(URI url) implements Proof {}
    }

    @Override
    public PartyKind kind() {
        return PartyKind.SP;
    }

    @Override
    public Optional<String> requesterId() {
        return Optional.of(metadata.clientId());
    }

    @Override
    public Optional<String> responderId() {
        return Optional.empty();
    }

    /** eIDAS wants the requester named by a URI, which a client ID need not be. */
    @Override
    public Service asService() {
        String uri = "urn:ciconia:client:" + URLEncoder.encode(metadata.clientId(), UTF_8);
        return new Service(name, displayName, country, policy.release().sector(), uri);
    }

    @Override
    public String startUrl() {
        return homeUrl != null
                ? homeUrl
                : URI.create(metadata.redirectUris().get(0)).resolve("/").toString();
    }
}
