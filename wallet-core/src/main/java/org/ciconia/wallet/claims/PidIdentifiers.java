package org.ciconia.wallet.claims;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.oidc.claims.ClaimValues;
import org.ciconia.wallet.party.PidIssuer;

/** A citizen's lasting name comes from the one claim that the operator names for the issuer, and from nothing else. */
public final class PidIdentifiers {
    /**
     * Several people share what these words describe, or it passes from one to another, or it changes with each PID. A country may
     * have a claim of its own that is fit, so no list of those is kept.
     */
    private static final Pattern UNFIT_WORD = Pattern.compile(
            "names?|surname|firstname|lastname|initials|birth.*|dob|date|place|age|sex|gender"
                    + "|nationality|nationalities|citizenship|address|resident|residence|street|locality|region|city"
                    + "|postal|country|email|mail|phone|mobile|picture|portrait|document|expiry|issuance|issuing"
                    + "|attestation|anchor|iss|iat|nbf|exp|jti|aud|cnf|vct|status",
            Pattern.CASE_INSENSITIVE);

    private PidIdentifiers() {}

    /** The operator's mapping may show what a claim with a national name means. */
    public static boolean canIdentify(String claim, ClaimMapping mapping) {
        return !hasUnfitWord(claim)
                && mapping.rules().stream()
                        .noneMatch(rule -> rule.name().equals(claim)
                                && hasUnfitWord(rule.attribute().key()))
                && new PidClaims(mapping).namesAndDates().noneMatch(claim::equals);
    }

    /** Empty if the issuer's PIDs give no lasting identifier. */
    public static Optional<String> claimOf(PidIssuer issuer, ClaimMapping mapping) {
        return Optional.ofNullable(issuer.identifyingClaim()).filter(claim -> canIdentify(claim, mapping));
    }

    /** A number is unique only at its issuer. The length in front keeps any two pairs of issuer and number apart. */
    public static String in(Map<String, Object> claims, PidIssuer issuer, ClaimMapping mapping) {
        String claim = claimOf(issuer, mapping)
                .orElseThrow(() -> new Refusal(
                        ErrorCode.SUBJECT_UNUSABLE,
                        "a PID whose issuer has an identifying claim",
                        "one from " + issuer.id()));
        ClaimValues values = new ClaimValues(claims);
        if (values.find(claim).isEmpty()) {
            throw new Refusal(ErrorCode.ATTRIBUTE_MISSING, claim, null);
        }
        String value = values.identifier(claim)
                .orElseThrow(() -> new Refusal(
                        ErrorCode.SUBJECT_UNUSABLE, "one value of " + claim, "a blank one, or another type"));
        return issuer.id().length() + ":" + issuer.id() + ":" + value;
    }

    private static boolean hasUnfitWord(String name) {
        return Stream.of(name.split("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])")).anyMatch(UNFIT_WORD.asMatchPredicate());
    }
}
