package org.ciconia.saml.profile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Levels, where a profile says them in the standard places. */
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

    public static Optional<String> reachedIn(Xml assertion) {
        return assertion
                .child(Ns.SAML, "AuthnStatement")
                .flatMap(statement -> statement.child(Ns.SAML, "AuthnContext"))
                .flatMap(context -> context.childText(Ns.SAML, "AuthnContextClassRef"));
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

    static void write(AssertionDraft draft, Identity identity) {
        draft.authnStatement().add(Ns.SAML, "AuthnContext").add(Ns.SAML, "AuthnContextClassRef", identity.levelUri());
    }

    /** With no context named, an assertion proves a login and no more. */
    static Identity identityIn(Xml assertion, Mapping mapping, Map<Attribute, List<String>> values) {
        return Identity.atUri(reachedIn(assertion).map(mapping::levelUri).orElse(Level.MINIMAL.uri()), values);
    }
}
