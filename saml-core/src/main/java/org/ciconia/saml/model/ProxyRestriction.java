package org.ciconia.saml.model;

import java.util.List;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * How far an IdP lets its word be passed on.
 *
 * @param count how many more times; absent for any number
 * @param audiences to whom; empty for anyone
 */
public record ProxyRestriction(@Nullable Integer count, List<String> audiences) {
    ProxyRestriction passedOnTo(String entityId) {
        if (count != null && count < 1) {
            throw new Refusal(
                    Problem.PROXY_RESTRICTED, "an assertion that may be passed on", "ProxyRestriction Count=\"0\"");
        }
        if (!audiences.isEmpty() && !audiences.contains(entityId)) {
            throw new Refusal(
                    Problem.PROXY_RESTRICTED,
                    "an assertion that may be passed on to " + entityId,
                    "a ProxyRestriction to " + audiences);
        }
        return new ProxyRestriction(count == null ? null : count - 1, audiences);
    }
}
