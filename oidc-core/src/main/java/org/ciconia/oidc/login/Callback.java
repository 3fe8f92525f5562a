package org.ciconia.oidc.login;

import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.party.OpenIdProvider;

/** The parameters with which a provider sends the browser back. Each is empty if it was not sent, and nothing proves who made them.
 *
 * @param path where the browser came back
 */
public record Callback(String path, String code, String error, String issuer) {

    /** Another provider's code must never go to this one's token endpoint (RFC 9700). At the shared callback only {@code iss} tells them apart. */
    void requireFrom(OpenIdProvider provider) {
        if (!path.equals(provider.callbackPath())) {
            throw new Refusal(
                    ErrorCode.ISSUER_WRONG, "an answer at " + provider.callbackPath(), "one at another callback");
        }
        if (!issuer.isEmpty()
                || !provider.hasOwnCallback()
                || provider.metadata().supportsAuthorizationResponseIssuerParam()) {
            Refusal.unlessEqual(ErrorCode.ISSUER_WRONG, provider.issuer(), issuer.isEmpty() ? "no iss" : issuer);
        }
    }

    void requireCodeFrom(OpenIdProvider provider) {
        String expected = "a code from " + provider.name();
        if (!error.isEmpty()) {
            throw ProviderErrors.named(error, expected)
                    .orElseGet(() -> new Refusal(ErrorCode.LOGIN_FAILED, expected, "an error of its own"))
                    .reportedBy(provider.name());
        }
        if (code.isEmpty()) {
            throw new Refusal(ErrorCode.MESSAGE_MISSING, expected, null);
        }
    }

    String sha256(String state) {
        return Crypto.sha256Hex(String.join("&", path, state, code, error, issuer));
    }

    @Override
    public String toString() {
        return "Callback";
    }
}
