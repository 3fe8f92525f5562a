package org.ciconia.saml.profile;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** The level in a request, where a profile says it in the standard place. */
public final class AuthnContexts {
    /** A RequestedAuthnContext as it was written. */
    public record Requested(String comparison, List<String> uris) {}

    private AuthnContexts() {}

    public static Optional<Requested> requestedIn(Xml authnRequest) {
        return authnRequest
                .child(Ns.SAMLP, "RequestedAuthnContext")
                .map(context -> new Requested(
                        context.attribute("Comparison").orElse("exact"),
                        context.children().stream().map(Xml::text).toList()));
    }

    static void ask(Xml authnRequest, Assurance assurance) {
        boolean minimum = assurance.exactly().isEmpty();
        ask(authnRequest, minimum, minimum ? List.of(assurance.level().uri()) : assurance.exactly());
    }

    static void ask(Xml authnRequest, boolean minimum, List<String> uris) {
        Xml context =
                authnRequest.add(Ns.SAMLP, "RequestedAuthnContext").set("Comparison", minimum ? "minimum" : "exact");
        uris.forEach(uri -> context.add(Ns.SAML, "AuthnContextClassRef", uri));
    }
}
