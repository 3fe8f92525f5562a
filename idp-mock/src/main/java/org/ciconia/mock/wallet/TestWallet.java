package org.ciconia.mock.wallet;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ciconia.identity.model.Country;
import org.ciconia.mock.citizen.Citizen;

/** One country's test wallet, with the PIDs of all its invented citizens. */
public final class TestWallet {
    /** Its path at the mock, and its name in {@code ciconia fault}. */
    public static final String NAME = "wallet";

    static final String PATH = "/" + NAME;
    static final String SETTING = "ciconia.wallet.country";

    private final PidIssuer issuer;
    private final Map<String, Citizen> holders = new LinkedHashMap<>();
    private volatile WalletFault fault = WalletFault.NONE;

    /** @param keyFile is made if it is missing */
    TestWallet(String serverUrl, Country country, Path keyFile, List<Citizen> everyone, Clock clock) {
        this.issuer = new PidIssuer(
                serverUrl + PATH, country, IssuerKeys.keptIn(keyFile, clock), IssuerKeys.generate(clock), clock);
        everyone.stream()
                .filter(citizen -> citizen.country().equals(country) && PidClaims.canHold(citizen))
                .forEach(citizen -> holders.put(citizen.username(), citizen));
    }

    /** The one that its page suggests, until the mock restarts. */
    public WalletFault fault() {
        return fault;
    }

    public void suggest(WalletFault other) {
        this.fault = other;
    }

    PidIssuer issuer() {
        return issuer;
    }

    Collection<Citizen> holders() {
        return holders.values();
    }

    Optional<Citizen> holder(String username) {
        return Optional.ofNullable(holders.get(Citizen.normalise(username)));
    }
}
