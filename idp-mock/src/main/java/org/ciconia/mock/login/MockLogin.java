package org.ciconia.mock.login;

import static java.util.Objects.requireNonNullElse;

import org.ciconia.mock.oidc.Authorization;
import org.ciconia.mock.saml.Demands;
import org.ciconia.mock.saml.ReplyTo;
import org.jspecify.annotations.Nullable;

/**
 * What the mock keeps while the password form is open.
 *
 * @param openId absent in SAML
 */
public record MockLogin(
        String idp,
        ReplyTo replyTo,
        Demands demands,
        @Nullable Authorization openId) {
    public MockLogin {
        // Logins that an earlier release stored have no demands.
        demands = requireNonNullElse(demands, Demands.NONE);
    }
}
