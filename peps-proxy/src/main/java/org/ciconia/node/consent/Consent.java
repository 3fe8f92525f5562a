package org.ciconia.node.consent;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Identity.Authentication;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.page.Page;
import tools.jackson.databind.json.JsonMapper;

/** Asks a citizen before their data crosses the border. The values travel sealed in the page, so that a node never stores them. */
public record Consent(Mode mode, JsonMapper json) {
    /** Which pages ask. */
    public enum Mode {
        /** The kinds of data before signing in, and the values after. */
        BOTH,
        /** One page after signing in, with the values and the choice of optional ones. */
        MERGED,
        TYPES,
        VALUES,
        NONE
    }

    public boolean asksTypes() {
        return mode == Mode.BOTH || mode == Mode.TYPES;
    }

    /** The page before signing in cannot mention a representative, so a representative's values are always shown. */
    public boolean asksValuesOf(Identity identity) {
        return asksValues() || (mode == Mode.TYPES && identity.hasRepresentative());
    }

    /** Whether optional attributes are chosen on the page of values. */
    public boolean isMerged() {
        return mode == Mode.MERGED;
    }

    /** Makes the answer say that the citizen has agreed, if our pages asked them. */
    public Identity notedIn(Identity identity) {
        return mode == Mode.NONE
                ? identity
                : identity.changing(how -> how.withConsent(Authentication.CONSENT_OBTAINED));
    }

    public Page typesPage(String handle, String path, LoginRequest request, List<Attribute> unticked) {
        return new TypeConsentPage(
                handle, Optional.of(path), request.service(), request.requirements(), unticked, asksValues());
    }

    public Page valuesPage(
            String handle, LoginRequest request, Identity identity, List<Attribute> unticked, String key) {
        return new ValueConsentPage(
                handle,
                request.service(),
                identity,
                request.requirements(),
                isMerged(),
                unticked,
                Crypto.seal(key, json.writeValueAsBytes(identity)));
    }

    public Identity unseal(String key, String sealed) {
        return Crypto.unseal(key, sealed)
                .map(bytes -> json.readValue(bytes, Identity.class))
                .orElseThrow(() -> new Refusal(ErrorCode.FORM_INVALID, "the values sealed for this login", "others"));
    }

    private boolean asksValues() {
        return mode != Mode.TYPES && mode != Mode.NONE;
    }

    /** Before signing in: which kinds of data the service asks for. */
    public record TypeConsentPage(
            String handle,
            Optional<String> path,
            Service service,
            Requirements requirements,
            List<Attribute> unticked,
            boolean valuesFollow)
            implements Page {
        @Override
        public String name() {
            return "types";
        }
    }

    /**
     * After signing in: the values themselves, before they leave the country.
     *
     * @param choosing whether optional ones can be unticked here
     */
    public record ValueConsentPage(
            String handle,
            Service service,
            Identity identity,
            Requirements requirements,
            boolean choosing,
            List<Attribute> unticked,
            String sealed)
            implements Page {
        @Override
        public String name() {
            return "values";
        }

        public List<Attribute> held(boolean required) {
            return identity.attributes().keySet().stream()
                    .filter(attribute -> !attribute.isOfRepresentative()
                            && requirements.required().contains(attribute) == required)
                    .sorted(Comparator.comparing(Attribute.IDENTIFIER::equals))
                    .toList();
        }

        /** Empty for someone who acts for themselves. */
        public List<Attribute> representative() {
            return identity.attributes().keySet().stream()
                    .filter(Attribute::isOfRepresentative)
                    .sorted(Comparator.comparing(Attribute::isIdentifier))
                    .toList();
        }
    }
}
