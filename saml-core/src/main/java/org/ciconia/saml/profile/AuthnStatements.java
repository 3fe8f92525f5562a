package org.ciconia.saml.profile;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Authentication;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.ProxyRestriction;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Reads how, when and where a citizen signed in, and writes the level. */
public final class AuthnStatements {
    /** Statements this close to the latest describe steps of one login. Any older one is of an earlier login in the session. */
    private static final Duration ONE_LOGIN = Duration.ofMinutes(5);

    private AuthnStatements() {}

    public static List<Xml> in(Xml assertion) {
        List<Xml> statements = assertion.children(Ns.SAML, "AuthnStatement");
        if (statements.isEmpty()) {
            throw new Refusal(Problem.AUTHN_STATEMENT_MISSING, "an AuthnStatement", null);
        }
        return statements;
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
    public static Identity identityIn(
            Xml assertion, Mapping mapping, Assurance asked, Map<Attribute, List<String>> values) {
        Instant begun = Collections.max(in(assertion).stream()
                        .map(statement -> statement.requireTime("AuthnInstant"))
                        .toList())
                .minus(ONE_LOGIN);
        return in(assertion).stream()
                .sorted(Comparator.comparing((Xml statement) -> statement.requireTime("AuthnInstant"))
                        .reversed())
                .map(statement -> Identity.atUri(
                                contextOf(statement).map(mapping::levelUri).orElse(Level.MINIMAL.uri()), values)
                        .with(authentication(assertion, statement)))
                .max(Comparator.comparing(
                                (Identity identity) -> asked.accept(identity).isPresent())
                        .thenComparing(identity ->
                                requireNonNull(identity.authentication()).at().isAfter(begun))
                        .thenComparing(Identity::level))
                .orElseThrow();
    }

    static void writeLevel(AssertionDraft draft, Identity identity) {
        draft.authnStatement().add(Ns.SAML, "AuthnContext").add(Ns.SAML, "AuthnContextClassRef", identity.levelUri());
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
                in(assertion).stream()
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
}
