package org.ciconia.saml.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * When and where a citizen proved who they are, and the limits that the IdP put on that proof.
 *
 * @param authorities the entityIDs of those who vouched for it, from the IdP onwards
 * @param sessionEnd no session that rests on it may last longer
 * @param consent SAML's URI for how the citizen agreed; absent if nobody says that they did
 */
public record Authentication(
        Instant at,
        List<String> authorities,
        @Nullable Instant sessionEnd,
        @Nullable ProxyRestriction restriction,
        @Nullable String consent) {
    public static final String CONSENT_OBTAINED = "urn:oasis:names:tc:SAML:2.0:consent:obtained";

    public Authentication withConsent(@Nullable String other) {
        return new Authentication(at, authorities, sessionEnd, restriction, other);
    }

    /** As it may be told to this party. */
    public Authentication passedOnTo(String entityId) {
        return restriction == null
                ? this
                : new Authentication(at, authorities, sessionEnd, restriction.passedOnTo(entityId), consent);
    }
}
