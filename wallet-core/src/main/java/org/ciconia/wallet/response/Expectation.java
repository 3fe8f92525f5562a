package org.ciconia.wallet.response;

import java.util.List;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.request.WalletRequest;

/** What a presentation is held against. */
record Expectation(List<PidIssuer> issuers, List<String> vcts, String country, String nonce, String audience) {

    static Expectation of(WalletScheme scheme, WalletRequest request) {
        return new Expectation(
                scheme.issuers(), scheme.vcts(), scheme.country().code(), request.nonce(), request.clientId());
    }

    @Override
    public String toString() {
        return "Expectation of " + audience;
    }
}
