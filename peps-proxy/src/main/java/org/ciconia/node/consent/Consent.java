package org.ciconia.node.consent;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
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
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Page;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Asks a citizen before their data crosses the border. Meanwhile the values are sealed, under a key that only the citizen's browser has. */
public record Consent(Mode mode, JsonMapper json, Clock clock) {

    /** After this, the next person at the browser cannot open the page from its history. A page that is open can still be sent. */
    private static final Duration VALUES_SHOWN = Duration.ofMinutes(10);

    private record Held(Identity identity, Instant until) {}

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

    public Page typesPage(Login<?> login, String path, LoginRequest request) {
        return new TypeConsentPage(login, Optional.of(path), request.service(), request.requirements(), asksValues());
    }

    public Page valuesPage(Login<?> login, String path, LoginRequest request, Identity identity, String key) {
        return new ValueConsentPage(
                login,
                Optional.of(path),
                request.service(),
                identity,
                request.requirements(),
                isMerged(),
                Crypto.seal(key, json.writeValueAsBytes(identity)));
    }

    public String sealFor(Browser browser, Identity identity) {
        return browser.seal(
                json.writeValueAsBytes(new Held(identity, clock.instant().plus(VALUES_SHOWN))));
    }

    public Identity unsealFor(Browser browser, @Nullable String sealed) {
        return Optional.ofNullable(sealed)
                .flatMap(browser::unseal)
                .map(bytes -> json.readValue(bytes, Held.class))
                .filter(held -> held.until().isAfter(clock.instant()))
                .orElseThrow(
                        () -> new Refusal(ErrorCode.FORM_INVALID, "values that await consent", "none, or old ones"))
                .identity();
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
            Login<?> login, Optional<String> path, Service service, Requirements requirements, boolean valuesFollow)
            implements Page {
        @Override
        public String name() {
            return "types";
        }
    }

    /**
     * After signing in: the values themselves, before they leave the country.
     *
     * @param choosing whether optional ones are chosen here
     */
    public record ValueConsentPage(
            Login<?> login,
            Optional<String> path,
            Service service,
            Identity identity,
            Requirements requirements,
            boolean choosing,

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
