package org.ciconia.node.source.wallet;

import java.time.Clock;
import java.time.Instant;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.wallet.request.WalletRequest;
import org.jspecify.annotations.Nullable;

/**
 * One request to a wallet. A login may make several, one after another.
 *
 * @param id of the request, for which the login waits
 * @param scheme the party's name
 * @param request holds the private key that opens the answer
 * @param signed the request as the wallet fetches it
 * @param link leads the wallet to the request
 * @param scanCode will open the answer of a wallet on another device. A wallet on this one gets a code that does not exist yet,
 *     because whoever has the link can unseal the attempt.
 * @param test the test login that this is for; absent in a citizen's login
 */
record Attempt(
        String id,
        String scheme,
        Device device,
        Instant until,
        LoginRequest asked,
        WalletRequest request,
        String signed,
        String link,
        @Nullable String scanCode,
        @Nullable String test) {

    boolean isLate(Clock clock) {
        return !clock.instant().isBefore(until);
    }

    @Override
    public String toString() {
        return "Attempt " + id;
    }
}
