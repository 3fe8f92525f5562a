package org.ciconia.wallet.party;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy;
import org.ciconia.oidc.claims.ClaimMapping;
import org.jspecify.annotations.Nullable;

/**
 * A country's identity wallets, as one national IdP.
 *
 * @param namespace the {@code id} of its document when it was first registered
 * @param link what a link to the wallet begins with
 * @param vcts the types of PID to ask for
 * @param qr whether a wallet on another device may answer
 * @param registrationCertificate a JWT of the registrar, which wallets get with every request
 */
public record WalletScheme(
        String name,
        String displayName,
        Country country,
        Policy policy,
        String namespace,
        String link,
        List<String> vcts,
        List<PidIssuer> issuers,
        ClaimMapping mapping,
        boolean qr,
        @Nullable String registrationCertificate)
        implements Party {
    public static final String DEFAULT_LINK = "haip-vp://";
    public static final String DEFAULT_VCT = "urn:eudi:pid:1";

    @Override
    public PartyKind kind() {
        return PartyKind.IDP;
    }

    @Override
    public Optional<String> requesterId() {
        return Optional.empty();
    }

    @Override
    public Optional<String> responderId() {
        return Optional.of(namespace);
    }

    @Override
    public Service asService() {
        return new Service(name, displayName, country);
    }

    @Override
    public String startUrl() {
        return namespace;
    }

    @Override
    public Stream<X509Certificate> certificates() {
        return issuers.stream().flatMap(issuer -> issuer.anchors().stream()).distinct();
    }
}
