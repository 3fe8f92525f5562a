package org.ciconia.saml.profile;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.mapping.Values;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Identity.Authentication;
import org.ciconia.identity.model.Identity.ProxyRestriction;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the subject and the statements of an assertion, in the same way for every profile. */
public final class Assertion {
    public static final String BEARER = "urn:oasis:names:tc:SAML:2.0:cm:bearer";

    private static final Logger LOG = LoggerFactory.getLogger(Assertion.class);

    private static final Pattern OF_REPRESENTATIVE =
            Pattern.compile("http://eidas\\.europa\\.eu/attributes/\\w+/representative/.*");
    /** Statements this close to the latest describe steps of one login. Any older one is of an earlier login in the session. */
    private static final Duration ONE_LOGIN = Duration.ofMinutes(5);

    private Assertion() {}

    static Optional<String> lastingNameId(Xml assertion) {
        return assertion
                .child(Ns.SAML, "Subject")
                .flatMap(subject -> subject.child(Ns.SAML, "NameID"))
                .filter(nameId -> !nameId.attribute("Format").orElse("").equals(NameIds.TRANSIENT))
                .map(Xml::text)
                .filter(text -> !text.isEmpty());
    }

    private static List<Xml> statementsOf(Xml assertion) {
        List<Xml> statements = assertion.children(Ns.SAML, "AuthnStatement");
        if (statements.isEmpty()) {
            throw new Refusal(ErrorCode.AUTHN_STATEMENT_MISSING, "an AuthnStatement", null);
        }
        return statements;
    }

    /** The response's one assertion, encrypted or not. With two, it would be unclear which one a check has covered. */
    public static Xml onlyIn(Xml response) {
        List<Xml> found = response.children().stream()
                .filter(child -> child.is(Ns.SAML, "Assertion") || child.is(Ns.SAML, "EncryptedAssertion"))
                .toList();
        if (found.size() != 1) {
            throw new Refusal(ErrorCode.ASSERTION_COUNT, "one assertion", found.size());
        }
        return found.get(0);
    }

    /** An assertion may have several confirmations. This picks one that is for us and this request, or else the first. */
    public static Xml bearerData(Xml assertion, String consumer, String requestId) {
        List<Xml> bearers = assertion.child(Ns.SAML, "Subject").stream()
                .flatMap(subject -> subject.children(Ns.SAML, "SubjectConfirmation").stream())
                .filter(confirmation -> confirmation.requireAttribute("Method").equals(BEARER))
                .flatMap(confirmation -> confirmation.child(Ns.SAML, "SubjectConfirmationData").stream())
                .toList();
        return bearers.stream()
                .filter(data -> data.attribute("Recipient").equals(Optional.of(consumer))
                        && data.attribute("InResponseTo").equals(Optional.of(requestId)))
                .findFirst()
                .or(() -> bearers.stream().findFirst())
                .orElseThrow(() -> new Refusal(
                        ErrorCode.SUBJECT_UNUSABLE, "a bearer confirmation with its SubjectConfirmationData", null));
    }

    /** The context of each statement, as the IdP wrote it. */
    public static Optional<String> contextsIn(Xml assertion) {
        return assertion.children(Ns.SAML, "AuthnStatement").stream()
                .flatMap(statement -> contextOf(statement).stream())
                .reduce((one, other) -> one + " and " + other);
    }

    /**
     * An IdP may describe each step of a login in a statement of its own. Among those that give what was asked, the
     * strongest of the latest login counts. With no context named, it proves a login and no more.
     */
    public static Identity identityIn(Xml assertion, Mapping mapping, Assurance asked) {
        Instant begun = Collections.max(statementsOf(assertion).stream()
                        .map(statement -> statement.requireTime("AuthnInstant"))
                        .toList())
                .minus(ONE_LOGIN);
        return statementsOf(assertion).stream()
                .sorted(Comparator.comparing((Xml statement) -> statement.requireTime("AuthnInstant"))
                        .reversed())
                .map(statement -> Identity.atUri(
                                contextOf(statement)
                                        .map(context -> LevelRule.levelUri(mapping.contexts(), context))
                                        .orElse(Level.MINIMAL.uri()),
                                Map.of())
                        .with(authentication(assertion, statement)))
                .max(Comparator.comparing(
                                (Identity identity) -> asked.accept(identity).isPresent())
                        .thenComparing(identity ->
                                requireNonNull(identity.authentication()).at().isAfter(begun))
                        .thenComparing(Identity::level))
                .orElseThrow();
    }

    private static Optional<String> contextOf(Xml statement) {
        return statement
                .child(Ns.SAML, "AuthnContext")
                .flatMap(context -> context.childText(Ns.SAML, "AuthnContextClassRef")
                        .or(() -> context.childText(Ns.SAML, "AuthnContextDeclRef")));
    }

    private static Authentication authentication(Xml assertion, Xml statement) {
        Stream<String> earlier = statement.inside(Ns.SAML, "AuthnContext", Ns.SAML, "AuthenticatingAuthority").stream()
                .map(Xml::text);
        return new Authentication(
                statement.requireTime("AuthnInstant"),
                Stream.concat(earlier, assertion.childText(Ns.SAML, "Issuer").stream())
                        .distinct()
                        .toList(),
                statementsOf(assertion).stream()
                        .flatMap(each -> each.time("SessionNotOnOrAfter").stream())
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                assertion
                        .child(Ns.SAML, "Conditions")
                        .flatMap(conditions -> conditions.child(Ns.SAML, "ProxyRestriction"))
                        .map(found -> new ProxyRestriction(
                                found.count("Count").orElse(null),
                                found.children().stream().map(Xml::text).toList()))
                        .orElse(null),
                null);
    }

    public static List<Xml> attributesOf(Xml assertion) {
        return assertion.inside(Ns.SAML, "AttributeStatement", Ns.SAML, "Attribute");
    }

    /** An optional attribute that cannot be read is left out, so that an odd phone number costs nobody their login. */
    static Map<Attribute, List<String>> readFor(
            Requirements asked,
            List<Xml> attributes,
            Function<String, Optional<Attribute>> naming,
            BiFunction<Attribute, Xml, String> decoder) {
        Map<Attribute, List<String>> found = read(attributes, asked.required(), naming, decoder);
        found.putAll(representativeIn(attributes, naming, decoder));
        for (Attribute optional : asked.optional()) {
            try {
                found.putAll(read(attributes, List.of(optional), naming, decoder));
            } catch (Refusal refusal) {
                LOG.warn("The optional {} is left out. {}", optional.key(), refusal.sentence());
            }
        }
        return found;
    }

    /** Reads only what was asked for: the rest is never looked at, let alone passed on. */
    public static Map<Attribute, List<String>> read(
            List<Xml> attributes, List<Attribute> asked, BiFunction<Attribute, Xml, String> decoder) {
        return read(attributes, asked, Attribute::named, decoder);
    }

    static Map<Attribute, List<String>> read(
            List<Xml> attributes,
            List<Attribute> asked,
            Function<String, Optional<Attribute>> naming,
            BiFunction<Attribute, Xml, String> decoder) {
        Map<Attribute, List<String>> found = new HashMap<>();
        for (Xml element : attributes) {
            naming.apply(element.requireAttribute("Name"))
                    .filter(asked::contains)
                    .ifPresent(attribute -> element.children(Ns.SAML, "AttributeValue").stream()
                            .filter(value -> !value.text().isEmpty())
                            .map(value -> decoder.apply(attribute, value))
                            .filter(value -> !value.isEmpty())
                            .forEach(found.computeIfAbsent(attribute, none -> new ArrayList<>())::add));
        }
        found.replaceAll(Values::checked);
        return found;
    }

    /** With a representative, the other attributes describe someone who did not sign in. So these are never dropped. */
    private static Map<Attribute, List<String>> representativeIn(
            List<Xml> attributes,
            Function<String, Optional<Attribute>> naming,
            BiFunction<Attribute, Xml, String> decoder) {
        Map<Attribute, List<String>> found = read(attributes, Attribute.REPRESENTATIVE, naming, decoder);
        found.values().removeIf(List::isEmpty);
        if (found.isEmpty()
                && attributes.stream()
                        .anyMatch(attribute -> !attribute.text().isEmpty()
                                && OF_REPRESENTATIVE
                                        .matcher(attribute.requireAttribute("Name"))
                                        .matches())) {
            throw new Refusal(
                    ErrorCode.ATTRIBUTE_MISSING,
                    "the identifier and name of the representative",
                    "only other attributes of theirs");
        }
        return found;
    }
}
