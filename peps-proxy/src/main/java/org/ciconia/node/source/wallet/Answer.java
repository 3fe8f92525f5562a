package org.ciconia.node.source.wallet;

import java.util.Map;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.TestReport;
import org.jspecify.annotations.Nullable;

/**
 * What a wallet's answer has come to, until the browser collects it.
 *
 * @param sha256 of the answer as it came
 * @param identity absent unless every check has passed in a citizen's login
 * @param test names a test login, which has a {@code report} in place of an identity
 */
record Answer(
        String attempt,
        String sha256,
        @Nullable Identity identity,
        @Nullable String test,
        @Nullable TestReport report) {

    /** @param verified whether a trusted issuer's credential was presented for this very request */
    Inbound from(Party scheme, boolean verified) {
        return new Inbound("response", scheme, verified, scheme.responderId().orElseThrow(), attempt, sha256, Map.of());
    }

    Answer withoutReport() {
        return new Answer(attempt, sha256, identity, test, null);
    }

    @Override
    public String toString() {
        return "Answer to " + attempt;
    }
}
