package org.ciconia.saml.binding;

import org.ciconia.saml.crypto.Signer;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** How a message travels through the browser. */
public enum Binding {
    POST("urn:oasis:names:tc:SAML:2.0:bindings:HTTP-POST"),
    REDIRECT("urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Redirect");

    static final String REQUEST = "SAMLRequest";
    static final String RESPONSE = "SAMLResponse";
    static final String RELAY_STATE = "RelayState";

    private final String uri;

    Binding(String uri) {
        this.uri = uri;
    }

    public String uri() {
        return uri;
    }

    /** Signs the message in this binding's way and wraps it for the browser. */
    public Outbound send(Xml message, String url, @Nullable String relayState, Signer signer) {
        String parameter = message.is(Ns.SAMLP, "Response") ? RESPONSE : REQUEST;
        return this == POST
                ? PostBinding.write(parameter, message, url, relayState, signer)
                : RedirectBinding.write(parameter, message, url, relayState, signer);
    }
}
