package org.ciconia.saml.party;

import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.model.Sector;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Profile;

/**
 * What the operator allows a party.
 *
 * @param highestLevel no answer of the party counts for more than this, and a service provider may ask for no more
 * @param nonNotified the URIs of other levels that its answers count for
 * @param algorithms accepted from it, and used towards it in this order of preference
 * @param allowUnencrypted accept clear assertions even though its profile encrypts them
 * @param signs what it must sign of an answer
 * @param sector of a service provider
 * @param allowedAttributes what a service provider may ask for; empty for anything
 */
public record Policy(
        Level highestLevel,
        List<String> nonNotified,
        List<SignatureAlgorithm> algorithms,
        int leastRsaBits,
        boolean allowUnencrypted,
        boolean allowUnsigned,
        Signs signs,
        Sector sector,
        List<Attribute> allowedAttributes) {

    /** Any further signature that a message has is checked too. */
    public enum Signs {
        RESPONSE,
        ASSERTION,
        BOTH,
        EITHER;

        public boolean response() {
            return this == RESPONSE || this == BOTH;
        }

        public boolean assertion() {
            return this == ASSERTION || this == BOTH;
        }
    }

    public static Policy defaultFor(Profile profile, Level highestLevel) {
        return new Policy(
                highestLevel,
                List.of(),
                profile.suite().signatures(),
                profile.suite().leastRsaBits(),
                false,
                false,
                Signs.RESPONSE,
                Sector.PUBLIC,
                List.of());
    }

    /** What is left of a service provider's need. What it may not ask for is left out if optional, and refused if required. */
    public Need permitted(Need need) {
        if (!highestLevel.meets(need.level())) {
            throw new Refusal(
                    Problem.LEVEL_NOT_ALLOWED, "a request for at most " + highestLevel.key(), need.assurance());
        }
        Predicate<Attribute> allowed = attribute ->
                allowedAttributes.isEmpty() || allowedAttributes.contains(attribute) || attribute == need.subject();
        List<String> beyond = need.required().stream()
                .filter(allowed.negate())
                .map(Attribute::key)
                .toList();
        if (!beyond.isEmpty()) {
            throw new Refusal(Problem.ATTRIBUTE_NOT_ALLOWED, "only attributes that the service is allowed", beyond);
        }
        return need.keepingOptional(allowed);
    }

    public boolean reaches(Assurance asked) {
        return asked.isWithin(highestLevel, nonNotified);
    }

    /** Every eIDAS level that its answers count for. */
    public Stream<String> levelUris() {
        return Stream.concat(
                Stream.of(Level.LOW, Level.SUBSTANTIAL, Level.HIGH)
                        .filter(highestLevel::meets)
                        .map(Level::uri),
                nonNotified.stream());
    }

    public boolean isStrongEnough(X509Certificate certificate) {
        return certificate.getPublicKey() instanceof RSAPublicKey
                ? Certificates.bits(certificate) >= leastRsaBits
                : Certificates.isOnKnownCurve(certificate);
    }

    /** What it allows beyond today's practice, for the operator's eyes. */
    public List<String> weaknesses() {
        return Stream.of(
                        algorithms.contains(SignatureAlgorithm.RSA_SHA1) ? "SHA-1 signatures" : "",
                        leastRsaBits < Suite.ORDINARY.leastRsaBits() ? "RSA keys of " + leastRsaBits + " bits" : "",
                        allowUnencrypted ? "assertions in clear" : "")
                .filter(weakness -> !weakness.isEmpty())
                .toList();
    }
}
