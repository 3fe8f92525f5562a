package org.ciconia.node.logout;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.ciconia.identity.crypto.Crypto;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A session that a national IdP may be keeping for this browser.
 *
 * @param id is new with each login
 * @param handle what the IdP's source needs to end it
 * @param provenAt when it last gave a login that a service can sign out of
 * @param served a hash of the citizen's identifier at each service that it has signed them in to, by the service's name
 * @param askedAt when the IdP was first asked to end it
 */
record IdpSession(
        String id,
        String idp,
        @Nullable JsonNode handle,
        @Nullable Instant provenAt,
        Map<String, String> served,
        @Nullable Instant askedAt) {
    /** A second click may abandon the request to the IdP, so the request is repeated for this long. */
    private static final Duration DOUBLE_CLICK = Duration.ofSeconds(10);

    IdpSession {
        handle = handle == null || handle.isNull() ? null : handle;
    }

    static String hashOf(String identifier) {
        return Crypto.sha256Hex(identifier).substring(0, 16);
    }

    /** An IdP that did not send the citizen back is not asked again, or they would never get back to their service. */
    boolean mayBeAskedAt(Instant now) {
        return askedAt == null || now.isBefore(askedAt.plus(DOUBLE_CLICK));
    }

    IdpSession signedOut() {
        return new IdpSession(id, idp, handle, null, Map.of(), askedAt);
    }

    IdpSession asked(Instant now) {
        return new IdpSession(id, idp, handle, provenAt, served, requireNonNullElse(askedAt, now));
    }

    /** Only its IdP's name is kept, so that every later logout still says that it has not ended. */
    IdpSession givenUp() {
        return new IdpSession(id, idp, null, null, Map.of(), Instant.EPOCH);
    }

    IdpSession withoutHandle() {
        return new IdpSession(id, idp, null, provenAt, served, askedAt);
    }

    @Override
    public String toString() {
        return "A session at " + idp;
    }
}
