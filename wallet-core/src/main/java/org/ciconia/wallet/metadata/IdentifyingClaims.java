package org.ciconia.wallet.metadata;

import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.wallet.claims.PidIdentifiers;

/** Tells the claims that cannot name one citizen for good. A country may have a claim of its own that can, so no list of those is kept. */
final class IdentifyingClaims {
    /** Several people share what these words describe, or it passes from one to another, or it changes with each PID. */
    private static final Set<String> UNFIT_WORDS = Set.of("""
            name names surname firstname lastname initials birth birthdate birthday birthplace dob date age sex gender
            nationality nationalities citizenship address resident residence street locality region city postal country
            email mail phone mobile picture portrait document expiry issuance issuing attestation anchor
            iss iat nbf exp jti aud cnf vct status""".split("\\s+"));

    private IdentifyingClaims() {}

    /** The operator's mapping may show what a claim with a national name means. */
    static boolean isUnfit(String claim, ClaimMapping mapping) {
        return !PidIdentifiers.canIdentify(claim, mapping)
                || hasUnfitWord(claim)
                || mapping.rules().stream()
                        .anyMatch(rule -> rule.name().equals(claim)
                                && hasUnfitWord(rule.attribute().key()));
    }

    private static boolean hasUnfitWord(String name) {
        return Stream.of(name.split("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])"))
                .anyMatch(word -> UNFIT_WORDS.contains(word.toLowerCase(Locale.ROOT)));
    }
}
