package org.ciconia.saml.logout;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.profile.NameIds;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/**
 * How an IdP names a citizen's session. A LogoutRequest must repeat it exactly.
 *
 * @param qualifiers the NameID's attributes
 */
public record SamlSession(String nameId, Map<String, String> qualifiers, List<String> indexes) {
    private static final List<String> QUALIFIERS =
            List.of("Format", "NameQualifier", "SPNameQualifier", "SPProvidedID");

    /** Empty unless the assertion has a plain NameID. */
    public static Optional<SamlSession> inAssertion(Xml assertion) {
        return named(
                assertion.inside(Ns.SAML, "Subject", Ns.SAML, "NameID"),
                assertion.children(Ns.SAML, "AuthnStatement").stream()
                        .flatMap(statement -> statement.attribute("SessionIndex").stream()));
    }

    static Optional<SamlSession> inRequest(Xml request) {
        return named(
                request.children(Ns.SAML, "NameID"),
                request.children(Ns.SAMLP, "SessionIndex").stream().map(Xml::text));
    }

    /** Empty for a transient NameID, which says nothing of who is meant. */
    public Optional<String> lastingName() {
        return NameIds.TRANSIENT.equals(qualifiers.get("Format")) ? Optional.empty() : Optional.of(nameId.trim());
    }

    /** A request without a SessionIndex means all of the citizen's sessions. */
    public boolean covers(SamlSession held) {
        return nameId.trim().equals(held.nameId.trim())
                && (indexes.isEmpty() || held.indexes.stream().anyMatch(indexes::contains));
    }

    void writeTo(Xml request) {
        qualifiers.forEach(request.add(Ns.SAML, "NameID", nameId)::set);
        indexes.forEach(index -> request.add(Ns.SAMLP, "SessionIndex", index));
    }

    private static Optional<SamlSession> named(List<Xml> nameIds, Stream<String> indexes) {
        return nameIds.stream().findFirst().map(nameId -> {
            Map<String, String> qualifiers = new LinkedHashMap<>();
            QUALIFIERS.forEach(name -> nameId.attribute(name).ifPresent(value -> qualifiers.put(name, value)));
            return new SamlSession(
                    nameId.dom().getTextContent(),
                    qualifiers,
                    indexes.distinct().toList());
        });
    }

    /** Names nobody, so that a NameID cannot slip into a log. */
    @Override
    public String toString() {
        return "SamlSession";
    }
}
