package org.ciconia.wallet.inspect;

import org.ciconia.identity.problem.Refusal;
import org.ciconia.wallet.credential.Chain;
import org.ciconia.wallet.credential.Jws;
import org.jspecify.annotations.Nullable;

final class Signers {
    private Signers() {}

    /** Who a token says has signed it. Absent if it brings no certificate, which a check reports. */
    static @Nullable String nameIn(Jws token) {
        try {
            return Chain.of(token).signer().getSubjectX500Principal().toString();
        } catch (Refusal refusal) {
            return null;
        }
    }
}
