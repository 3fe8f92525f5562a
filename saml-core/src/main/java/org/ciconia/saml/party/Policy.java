package org.ciconia.saml.party;

import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.saml.crypto.Certificates;
import org.ciconia.saml.crypto.SignatureAlgorithm;
import org.ciconia.saml.crypto.Suite;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.Need;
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
 * @param service counts only for a service provider
 */
public record Policy(
        Level highestLevel,
        List<String> nonNotified,
        List<SignatureAlgorithm> algorithms,
        int leastRsaBits,
        boolean allowUnencrypted,
        boolean allowUnsigned,
        Signs signs,
        Set<Allowance> allowances,
        ServiceTerms service) {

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
                Set.of(),
                ServiceTerms.DEFAULT);
    }

    public boolean allows(Allowance allowance) {
        return allowances.contains(allowance);
    }

    /** What is left of a service provider's need under its terms. */
    public Need permitted(Need need) {
        if (!highestLevel.meets(need.level())) {
            throw new Refusal(
                    Problem.LEVEL_NOT_ALLOWED, "a request for at most " + highestLevel.key(), need.assurance());
        }
        return service.permitted(need);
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
