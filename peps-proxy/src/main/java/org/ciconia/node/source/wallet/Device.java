package org.ciconia.node.source.wallet;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.ciconia.identity.model.Limits;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.web.page.Browser;

/** Where the wallet is. Each request is made for one of these, and never serves the other. */
enum Device {
    /** The wallet brings the response code to the browser, which proves that both belong to one person. */
    SAME,
    /** The wallet scans a QR code. Nothing ties it to the browser, so the request is brief. */
    OTHER;

    private static final Duration BRIEF = Duration.ofMinutes(2);

    boolean isAllowedBy(WalletScheme scheme) {
        return this == SAME || scheme.qr();
    }

    /** The response code for a wallet on another device, which cannot bring one to the browser. */
    static String scanCode(String attempt, Browser browser) {
        return browser.derive("wallet-response", attempt);
    }

    Duration lifetime(Limits limits) {
        return this == SAME ? limits.messageLifetime() : Collections.min(List.of(BRIEF, limits.messageLifetime()));
    }
}
