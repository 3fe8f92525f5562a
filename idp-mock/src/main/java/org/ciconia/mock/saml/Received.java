package org.ciconia.mock.saml;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.saml2.core.Issuer;

/**
 * A request as it arrived. Nothing in it is trusted until {@link RequestVerifier} has passed it.
 *
 * @param querySignature the Redirect binding's signature, which stands outside the XML
 */
public record Received(
        AuthnRequest request,
        @Nullable String relayState,
        @Nullable QuerySignature querySignature) {
    /**
     * @param signed the parameters that it covers, escaped as the sender escaped them
     * @param value in base64
     */
    public record QuerySignature(String signed, String algorithm, String value) {}

    public Optional<String> claimedIssuer() {
        return Optional.ofNullable(request.getIssuer()).map(Issuer::getValue);
    }
}
