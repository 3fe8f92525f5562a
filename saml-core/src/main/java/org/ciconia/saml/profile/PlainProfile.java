package org.ciconia.saml.profile;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Service;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** SAML 2.0 Web Browser SSO as ordinary products speak it. Attributes and levels go by their eIDAS names. */
public record PlainProfile() implements Profile {
    public static final String PERSISTENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:persistent";
    private static final String CLASSES = "urn:oasis:names:tc:SAML:2.0:ac:classes:";
    /** What products ask for when nobody has told them about levels. */
    private static final Set<String> ANY_LOGIN =
            Set.of(CLASSES + "unspecified", CLASSES + "Password", CLASSES + "PasswordProtectedTransport");

    private static final String TRANSIENT = "urn:oasis:names:tc:SAML:2.0:nameid-format:transient";

    @Override
    public String name() {
        return "saml";
    }

    @Override
    public Binding preferredBinding() {
        return Binding.REDIRECT;
    }

    @Override
    public boolean encryptsAssertions() {
        return true;
    }

    @Override
    public void writeRequest(Xml authnRequest, LoginRequest request) {
        authnRequest.add(Ns.SAMLP, "NameIDPolicy").set("Format", PERSISTENT).set("AllowCreate", "true");
        if (request.need().level() != Level.MINIMAL) {
            authnRequest
                    .add(Ns.SAMLP, "RequestedAuthnContext")
                    .set("Comparison", "minimum")
                    .add(Ns.SAML, "AuthnContextClassRef", request.need().level().uri());
        }
    }

    /** The NameID is the citizen's identifier, so that is always needed. */
    @Override
    public LoginRequest readRequest(Xml authnRequest, Party requester) {
        Need need =
                AttributeValues.need(levelAsked(authnRequest), requester.asSp().requested(), Attribute::eidasUri);
        Service service = new Service(requester.name(), requester.displayName(), requester.country());
        return new LoginRequest(service, need.requiring(Attribute.IDENTIFIER), null);
    }

    /** The lowest level that would satisfy the request; low if it names none. */
    private static Level levelAsked(Xml authnRequest) {
        Optional<Xml> context = authnRequest.child(Ns.SAMLP, "RequestedAuthnContext");
        if (context.isEmpty()) {
            return Level.LOW;
        }
        List<String> named = context.get().children().stream().map(Xml::text).toList();
        boolean better = context.get().attribute("Comparison").orElse("").equals("better");
        return named.stream()
                .flatMap(uri -> (ANY_LOGIN.contains(uri) ? Optional.of(Level.LOW) : Level.ofUri(uri)).stream())
                .flatMap(level -> Level.ofQaa(String.valueOf(level.qaa() + (better ? 1 : 0))).stream())
                .min(Comparator.naturalOrder())
                .orElseThrow(() -> new Refusal(Problem.LEVEL_UNAVAILABLE, "a level that we know and can reach", named));
    }

    @Override
    public boolean asksLevelAttribute(Xml authnRequest) {
        return false;
    }

    @Override
    public void writeIdentity(AssertionDraft draft, Identity identity) {
        draft.nameId().set("Format", PERSISTENT).dom().setTextContent(draft.subject());
        draft.authnStatement()
                .add(Ns.SAML, "AuthnContext")
                .add(Ns.SAML, "AuthnContextClassRef", identity.level().uri());
        identity.attributes()
                .forEach((attribute, values) ->
                        draft.addAttribute(attribute.eidasUri(), values).set("FriendlyName", attribute.key()));
    }

    @Override
    public Asserted readIdentity(Xml assertion, Need asked) {
        Optional<String> subject = assertion
                .require(Ns.SAML, "Subject")
                .child(Ns.SAML, "NameID")
                .filter(nameId -> !nameId.attribute("Format").orElse("").equals(TRANSIENT))
                .map(Xml::text)
                .filter(text -> !text.isEmpty());
        // A context that we do not know proves a login, and no more.
        Level level = assertion
                .require(Ns.SAML, "AuthnStatement")
                .require(Ns.SAML, "AuthnContext")
                .childText(Ns.SAML, "AuthnContextClassRef")
                .flatMap(Level::ofUri)
                .orElse(Level.MINIMAL);
        List<Xml> attributes = AttributeValues.attributesOf(assertion).toList();
        var values =
                AttributeValues.read(asked.all(), attribute -> AttributeValues.named(attribute.eidasUri(), attributes));
        return new Asserted(subject, new Identity(level, values));
    }

    @Override
    public boolean carries(Attribute attribute, String value) {
        return true;
    }

    @Override
    public Status status(Failure failure) {
        return Status.of(failure);
    }

    @Override
    public Optional<String> successMessage() {
        return Optional.empty();
    }
}
