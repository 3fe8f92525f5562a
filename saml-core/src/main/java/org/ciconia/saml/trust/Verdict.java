package org.ciconia.saml.trust;

import java.time.Instant;
import java.util.List;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Whether this instance believes a peer's metadata at this moment. It is never stored.
 *
 * @param refusal absent if it does
 * @param anchored whether the signer's chain leads to an anchor, revoked or not
 * @param until when the first list or OCSP answer ends that the belief rests on
 * @param failures a sentence for each of them that could not be renewed
 */
public record Verdict(
        Country country,
        @Nullable Refusal refusal,
        boolean anchored,
        @Nullable Instant until,
        List<String> failures) {

    /** Names the peer in its refusal, so that a refused login leads to it. */
    public Verdict on(String peer) {
        return refusal == null ? this : new Verdict(country, refusal.concerning(peer), anchored, until, failures);
    }
}
