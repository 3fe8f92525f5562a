package org.ciconia.wallet.response;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.Schemes;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.status.StatusLists;
import org.junit.jupiter.api.AfterEach;

/** Gives each test its own issuer, status list and validator. */
abstract class WithWallet {
    static final Instant NOW = Instant.parse("2027-03-01T12:00:00Z");
    static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);
    static final KeyMaker KEYS = new KeyMaker(CLOCK);
    static final Requirements USUAL = Schemes.requiring(Attribute.IDENTIFIER, Attribute.GIVEN_NAME, Attribute.SURNAME);

    final HandmadeWallet wallet = new HandmadeWallet(CLOCK, "DE");
    final StatusLists statuses = new StatusLists(Exchange.LOOPBACK, CLOCK, Limits.DEFAULT);

    @AfterEach
    void stop() {
        statuses.close();
        wallet.close();
    }

    Exchange exchange() {
        return exchange(USUAL);
    }

    Exchange exchange(Requirements asked) {
        return exchange(Schemes.of(Schemes.issuerOf(wallet)), asked);
    }

    Exchange exchange(PidIssuer... issuers) {
        return exchange(Schemes.of(issuers), USUAL);
    }

    Exchange exchange(WalletScheme scheme, Requirements asked) {
        return new Exchange(new ResponseValidator(statuses, CLOCK, Limits.DEFAULT), wallet, scheme, asked);
    }
}
