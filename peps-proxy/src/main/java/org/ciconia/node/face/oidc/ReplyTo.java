package org.ciconia.node.face.oidc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a client is to be answered. It is stored with the login, by the names of its parts.
 *
 * @param byForm whether the answer is posted, and not put into the query
 * @param terms absent if the request was refused
 */
record ReplyTo(
        String party,
        String redirectUri,
        @Nullable String state,
        boolean byForm,
        @Nullable Terms terms) {

    /**
     * What the code and the tokens are bound to.
     *
     * @param challenge the PKCE challenge
     * @param demandsConsent whether the request said {@code prompt=consent}
     */
    record Terms(
            String challenge,
            @Nullable String nonce,
            String scope,
            List<String> idTokenClaims,
            List<String> userinfoClaims,
            boolean demandsConsent) {}

    ReplyTo on(Terms agreed) {
        return new ReplyTo(party, redirectUri, state, byForm, agreed);
    }
}
