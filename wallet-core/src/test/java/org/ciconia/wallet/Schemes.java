package org.ciconia.wallet;

import java.util.List;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Policy;
import org.ciconia.oidc.claims.ClaimMapping;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;

/** Invented schemes, and what services ask of them. */
public final class Schemes {
    private Schemes() {}

    public static PidIssuer issuer(String id, Credential anchor, String signerName, String identifyingClaim) {
        return new PidIssuer(id, List.of(anchor.certificate()), signerName, null, identifyingClaim);
    }

    public static PidIssuer issuerOf(HandmadeWallet wallet) {
        return issuer(HandmadeWallet.ISSUER, wallet.authority, null, HandmadeWallet.IDENTIFYING_CLAIM);
    }

    public static WalletScheme of(PidIssuer... issuers) {
        return of("DE", Level.HIGH, null, issuers);
    }

    public static WalletScheme of(String country, Level highest, String registration, PidIssuer... issuers) {
        return new WalletScheme(
                "wallet",
                "Invented wallet",
                Country.of(country),
                Policy.upTo(highest),
                "https://wallet.example.org",
                WalletScheme.DEFAULT_LINK,
                List.of(WalletScheme.DEFAULT_VCT),
                List.of(issuers),
                mapping(),
                false,
                registration);
    }

    public static ClaimMapping mapping(String... rules) {
        return ClaimMapping.parse(List.of(), List.of(rules), null, Vocabulary.STANDARD);
    }

    public static Requirements requiring(Attribute... attributes) {
        return new Requirements(Assurance.atLeast(Level.SUBSTANTIAL), List.of(attributes), List.of(), List.of(18));
    }
}
