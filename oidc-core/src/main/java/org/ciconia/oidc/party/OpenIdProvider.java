package org.ciconia.oidc.party;

import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy;
import org.ciconia.oidc.claims.ClaimMapping;
import org.jspecify.annotations.Nullable;

/**
 * A national IdP that speaks OpenID Connect.
 *
 * @param metadata its discovery document
 * @param forcesLogin whether the citizen signs in there every time
 * @param hasOwnCallback whether its answers are told from other providers' by where they arrive
 */
public record OpenIdProvider(
        String name,
        String displayName,
        Country country,
        Policy policy,
        String namespace,
        OIDCProviderMetadata metadata,
        Account account,
        ClaimMapping mapping,
        boolean forcesLogin,
        boolean hasOwnCallback)
        implements Party {

    /**
     * Who we are to it.
     *
     * @param clientId absent if it knows us by our public URL
     * @param secret absent if we prove ourselves with our keys, by {@code private_key_jwt}
     * @param scopes asked for in every login, beside {@code openid} and the standard scopes of the attributes
     */
    public record Account(
            @Nullable String clientId, @Nullable String secret, List<String> scopes) {

        @Override
        public String toString() {
            return "Account " + clientId;
        }
    }

    /** Its own derives from its namespace, which outlasts a change of its name or its issuer. */
    public String callbackPath() {
        return OidcEndpoints.CALLBACK
                + (hasOwnCallback ? "/" + Crypto.sha256Hex(namespace).substring(0, 16) : "");
    }

    public String issuer() {
        return metadata.getIssuer().getValue();
    }

    @Override
    public PartyKind kind() {
        return PartyKind.IDP;
    }

    @Override
    public Optional<String> requesterId() {
        return Optional.empty();
    }

    @Override
    public Optional<String> responderId() {
        return Optional.of(issuer());
    }

    @Override
    public Service asService() {
        return new Service(name, displayName, country);
    }

    @Override
    public String startUrl() {
        return issuer();
    }
}
