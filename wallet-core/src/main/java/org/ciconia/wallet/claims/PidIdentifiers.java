package org.ciconia.wallet.claims;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.oidc.claims.ClaimValues;
import org.ciconia.wallet.party.PidIssuer;

/** A citizen's lasting name comes from the one claim that the operator names for the issuer, and from nothing else. */
public final class PidIdentifiers {
    /** Namesakes share these, or they change from one copy of a PID to the next. */
    private static final Pattern NAMES_NOBODY = Pattern.compile(
            "(.*_)?name|birth.*|(place|date)_of_.*|age_.*|issuing_.*|address|sex|gender|nationalities|picture"
                    + "|iss|iat|nbf|exp|jti|cnf|vct|status");

    private PidIdentifiers() {}

    public static boolean canIdentify(String claim, ClaimMapping mapping) {
        return !NAMES_NOBODY.matcher(ClaimPath.of(claim).top()).matches()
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
        String value = new ClaimValues(claims)
                .identifier(claim)
                .orElseThrow(() ->
                        new Refusal(ErrorCode.SUBJECT_UNUSABLE, "one value of " + claim, "none, or another type"));
        return issuer.id().length() + ":" + issuer.id() + ":" + value;
    }
}
