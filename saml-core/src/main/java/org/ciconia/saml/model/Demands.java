package org.ciconia.saml.model;

import java.time.Instant;
import java.util.List;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * What a requester demands of the way in which the citizen signs in.
 *
 * @param freshSince the citizen must sign in anew after this moment; absent if an older session will do
 * @param proxyCount through how many more proxies the request may pass; absent for any number
 * @param idps the entityIDs of those who may be asked; empty for anyone
 */
public record Demands(
        @Nullable Instant freshSince, @Nullable Integer proxyCount, List<String> idps) {
    public static final Demands NONE = new Demands(null, null, List.of());

    /** What is left for the party that a proxy asks. */
    public Demands proxied() {
        if (proxyCount != null && proxyCount < 1) {
            throw new Refusal(Problem.PROXY_COUNT_EXCEEDED, "a request that may be passed on", "ProxyCount=\"0\"");
        }
        return new Demands(freshSince, proxyCount == null ? null : proxyCount - 1, idps);
    }
}
