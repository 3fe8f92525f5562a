package org.ciconia.mock.login;

import static java.util.Objects.requireNonNullElse;

import org.ciconia.mock.saml.Demands;
import org.ciconia.mock.saml.ReplyTo;

/** What the mock keeps while the password form is open. */
public record MockLogin(String idp, ReplyTo replyTo, Demands demands) {
    public MockLogin {
        // Logins that an earlier release stored have no demands.
        demands = requireNonNullElse(demands, Demands.NONE);
    }
}
