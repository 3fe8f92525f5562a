package org.ciconia.node.face.oidc;

import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.JWTAuthentication;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.keys.PublishedKeys;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.oidc.party.ClientSecrets;
import org.ciconia.oidc.party.OidcEndpoints;
import org.ciconia.oidc.party.RelyingParty;
import org.ciconia.oidc.party.RelyingParty.Proof;
import org.ciconia.web.admission.WaitingRoom;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds out which client is calling. It must prove that in the way that it has registered, and in no other. */
@Component
record ClientAuthenticator(
        Clients clients,
        ClientSecrets secrets,
        PublishedKeys published,
        WaitingRoom room,
        OidcEndpoints ours,
        ReplayCache replays,
        Limits limits,
        Clock clock) {

    /** An assertion's ID must be remembered until it expires. */
    private static final Duration LONGEST_ASSERTION = Duration.ofHours(1);

    /** @param header the request's Authorization header */
    RelyingParty authenticate(Parameters form, @Nullable String header) {
        if (Stream.of(header != null, form.has("client_secret"), form.has("client_assertion"))
                        .filter(used -> used)
                        .count()
                > 1) {
            throw new Refusal(ErrorCode.REQUEST_INVALID, "one way of client authentication", "several");
        }
        Optional<String> named = form.find("client_id");
        RelyingParty client;
        if (form.has("client_assertion")) {
            client = byAssertion(form);
        } else if (header != null) {
            ClientSecretBasic basic = basic(header);
            client = bySecret(
                    basic.getClientID().getValue(), basic.getClientSecret().getValue());
        } else if (form.has("client_secret")) {
            client = bySecret(named.orElse(""), form.require("client_secret"));
        } else {
            client = withoutProof(named.orElse(""));
        }
        if (!named.orElse(client.metadata().clientId()).equals(client.metadata().clientId())) {
            throw unauthenticated("the same client in client_id and in its proof", "two");
        }
        return client;
    }

    private RelyingParty withoutProof(String clientId) {
        RelyingParty client = known(clientId);
        if (!(client.metadata().proof() instanceof Proof.None)) {
            throw unauthenticated(wayOf(client), null);
        }
        return client;
    }

    private RelyingParty bySecret(String clientId, String secret) {
        RelyingParty client = known(clientId);
        if (!(client.metadata().proof() instanceof Proof.Secret stored
                && secrets.matches(clientId, secret, stored.hash()))) {
            throw unauthenticated(wayOf(client), "another secret");
        }
        return client;
    }

    private RelyingParty byAssertion(Parameters form) {
        try {
            Refusal.unlessEqual(
                    ErrorCode.CLIENT_UNAUTHENTICATED,
                    JWTAuthentication.CLIENT_ASSERTION_TYPE,
                    form.find("client_assertion_type").orElse(null));
            SignedJWT assertion = Signatures.parse(
                    form.find("client_assertion", IdTokens.LONGEST).orElseThrow());
            RelyingParty client =
                    known(String.valueOf(Signatures.claimed(assertion).getSubject()));
            JWTClaimsSet claims = client.metadata().proof() instanceof Proof.KeysAt
                    ? room.waitFor(client.name(), () -> Signatures.verify(assertion, keysOf(client)))
                    : Signatures.verify(assertion, keysOf(client));
            Refusal.unlessEqual(ErrorCode.ISSUER_UNKNOWN, client.metadata().clientId(), claims.getIssuer());
            requireAudience(claims.getAudience());
            requireFirstUse(client, claims.getJWTID(), requireCurrent(claims));
            return client;
        } catch (Refusal refusal) {
            if (refusal.error() == ErrorCode.KEYS_UNREACHABLE || refusal.error() == ErrorCode.BUSY) {
                throw refusal;
            }
            throw unauthenticated(refusal.expected() + " in the client assertion", refusal.actual());
        }
    }

    private JWKSource<SecurityContext> keysOf(RelyingParty client) {
        if (client.metadata().proof() instanceof Proof.Keys own) {
            return new ImmutableJWKSet<>(own.keys());
        }
        if (client.metadata().proof() instanceof Proof.KeysAt at) {
            return published.at(at.url());
        }
        throw unauthenticated(wayOf(client), "a JWT");
    }

    /** Clients differ on whether they name the issuer or the endpoint. One that also names a stranger could be replayed by them. */
    private void requireAudience(List<String> audience) {
        List<String> us = List.of(ours.issuer(), ours.url(OidcEndpoints.TOKEN), ours.url(OidcEndpoints.PUSHED_REQUEST));
        if (audience.isEmpty() || !audience.stream().allMatch(one -> one != null && us.contains(one))) {
            throw unauthenticated("the audience " + ours.issuer(), audience);
        }
    }

    private Instant requireCurrent(JWTClaimsSet claims) {
        Instant now = clock.instant();
        Instant end = Optional.ofNullable(claims.getExpirationTime())
                .map(time -> time.toInstant().plus(limits.clockSkew()))
                .orElseThrow(() -> unauthenticated("an exp", null));
        if (!end.isAfter(now)
                || end.isAfter(
                        now.plus(LONGEST_ASSERTION).plus(limits.clockSkew().multipliedBy(2)))) {
            throw unauthenticated(
                    "an exp within the next hour", claims.getExpirationTime().toInstant());
        }
        Stream.of(claims.getNotBeforeTime(), claims.getIssueTime())
                .flatMap(Stream::ofNullable)
                .map(Date::toInstant)
                .filter(now.plus(limits.clockSkew())::isBefore)
                .findFirst()
                .ifPresent(time -> {
                    throw unauthenticated("an iat and nbf that have passed", time);
                });
        return end;
    }

    private void requireFirstUse(RelyingParty client, @Nullable String id, Instant until) {
        if (id == null || !replays.add(client.metadata().clientId(), id, until)) {
            throw unauthenticated("a new jti", id == null ? null : "a used one");
        }
    }

    private RelyingParty known(String clientId) {
        return clients.find(clientId)
                .orElseThrow(
                        () -> unauthenticated("the ID of an enabled client", clientId.isEmpty() ? null : "another"));
    }

    private static ClientSecretBasic basic(String header) {
        try {
            return ClientSecretBasic.parse(header);
        } catch (ParseException e) {
            throw unauthenticated("Basic authentication with a URL-encoded ID and secret", "another header");
        }
    }

    private static String wayOf(RelyingParty client) {
        Proof proof = client.metadata().proof();
        return proof instanceof Proof.None
                ? "no proof from a public client"
                : proof instanceof Proof.Secret ? "the client's secret" : "private_key_jwt";
    }

    private static Refusal unauthenticated(String expected, @Nullable Object actual) {
        return new Refusal(ErrorCode.CLIENT_UNAUTHENTICATED, expected, actual);
    }
}
