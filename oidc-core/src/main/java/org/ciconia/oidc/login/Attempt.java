package org.ciconia.oidc.login;

import java.time.Instant;
import java.util.List;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Demands;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.oidc.party.OpenIdProvider;

/**
 * One login at a provider.
 *
 * @param verifier PKCE's secret
 * @param request its demands say since when the login must be fresh, also if only the provider's settings ask for that
 */
public record Attempt(OpenIdProvider provider, LoginRequest request, String state, String nonce, String verifier) {

    /** The nonce and the verifier derive from the state and a secret of the node. So every instance knows them, and none stores them. */
    public static Attempt of(
            OpenIdProvider provider, LoginRequest request, String state, Instant began, Crypto.Hmac secret) {
        Demands demands = request.demands();
        return new Attempt(
                provider,
                provider.forcesLogin()
                        ? request.withDemands(
                                new Demands(began, demands.proxyCount(), demands.idps(), demands.subject()))
                        : request,
                state,
                secret.hex(List.of("oidc nonce", state)),
                secret.hex(List.of("oidc verifier", state)));
    }

    Requirements asked() {
        return request.requirements();
    }

    List<String> claims() {
        return provider.mapping().claimsFor(asked());
    }

    @Override
    public String toString() {
        return "Attempt at " + provider.name();
    }
}
