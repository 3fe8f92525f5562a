package org.ciconia.registry.wallet;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.party.Definition;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.saml.inspect.Reachability;
import org.ciconia.wallet.metadata.SchemeTrust;

@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record SchemeSubmission(WalletSupport wallets, byte[] document, boolean isCopy) implements Submission {
    @Override
    public Admitted admit(Definition wanted) {
        return toStore(wallets.trust().admit(wanted, document));
    }

    @Override
    public Admitted admitAtStart(Definition wanted) {
        return toStore(wallets.trust().admitAtStart(wanted, document));
    }

    @Override
    public Checkup check(Definition wanted, boolean offline) {
        SchemeTrust.Examined examined = wallets.trust().examine(wanted, document);
        if (offline || examined.document() == null) {
            return new Checkup(examined.findings(), List.of());
        }
        Reachability.Result ways = new Reachability(wallets.fetch().network())
                .of(examined.document().endpoints());
        return new Checkup(
                Stream.concat(examined.findings().stream(), ways.findings().stream())
                        .toList(),
                ways.reached());
    }

    private static Admitted toStore(SchemeTrust.Admitted admitted) {
        return new Admitted(
                admitted.definition(),
                admitted.party(),
                List.of(admitted.document().json().bytes()),
                List.of(List.of()));
    }
}
