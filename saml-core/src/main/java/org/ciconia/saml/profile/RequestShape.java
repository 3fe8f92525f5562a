package org.ciconia.saml.profile;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.binding.Binding;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;

/** What our request to one national IdP looks like. */
public record RequestShape(
        Binding binding,
        NameIdFormat nameIdFormat,
        Comparison comparison,
        @Nullable Integer attributeIndex,
        boolean forceAuthn) {
    public static final RequestShape DEFAULT =
            new RequestShape(Binding.REDIRECT, NameIdFormat.PERSISTENT, Comparison.MINIMUM, null, true);

    public enum Comparison {
        MINIMUM,
        EXACT,
        NONE
    }

    public enum NameIdFormat {
        PERSISTENT,
        TRANSIENT,
        UNSPECIFIED,
        EMAIL,
        NONE;

        public Optional<String> uri() {
            return switch (this) {
                case PERSISTENT -> Optional.of(NameIds.PERSISTENT);
                case TRANSIENT -> Optional.of(NameIds.TRANSIENT);
                case UNSPECIFIED -> Optional.of(NameIds.UNSPECIFIED);
                case EMAIL -> Optional.of("urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress");
                case NONE -> Optional.empty();
            };
        }
    }

    void apply(Xml authnRequest, LoginRequest request, Mapping mapping) {
        Assurance assurance = request.need().assurance();
        authnRequest.set(
                "ForceAuthn", String.valueOf(forceAuthn || request.demands().freshSince() != null));
        if (attributeIndex != null) {
            authnRequest.set("AttributeConsumingServiceIndex", attributeIndex.toString());
        }
        nameIdFormat.uri().ifPresent(format -> NameIds.ask(authnRequest, format));
        if (comparison == Comparison.NONE || assurance.equals(Assurance.atLeast(Level.MINIMAL))) {
            return;
        }
        boolean minimum =
                comparison == Comparison.MINIMUM && assurance.exactly().isEmpty();
        List<String> accepted = mapping.contextsFor(assurance);
        AuthnContexts.ask(authnRequest, minimum, minimum ? accepted.subList(0, 1) : accepted);
    }
}
