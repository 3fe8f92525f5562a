package org.ciconia.registry.wallet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Keys;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.party.Protocol;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.wallet.metadata.IdentifierChanges;
import org.ciconia.wallet.party.WalletScheme;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

record SchemeDossier(WalletScheme party, @Nullable Keys keys) implements Dossier {
    private static final MediaType PEM = MediaType.parseMediaType("application/pem-certificate-chain");

    @Override
    public String profile() {
        return Protocol.WALLET.key();
    }

    @Override
    public String subjectSource() {
        return "the identifying claims of its PIDs";
    }

    @Override
    public List<String> subjectsLostSince(Dossier earlier) {
        return earlier instanceof SchemeDossier version
                ? IdentifierChanges.between(version.party.issuers(), party.issuers())
                : List.of();
    }

    @Override
    public List<Mapped> mapping() {
        return Stream.concat(
                        party.issuers().stream()
                                .filter(issuer -> issuer.identifyingClaim() != null)
                                .map(issuer -> new Mapped(
                                        "subject",
                                        issuer.identifyingClaim() + " of " + issuer.id(),
                                        Attribute.IDENTIFIER.key())),
                        party.mapping().rules().stream().map(Mapped::of))
                .toList();
    }

    @Override
    public List<Map.Entry<String, X509Certificate>> certificates() {
        return party.certificates().map(anchor -> Map.entry("anchor", anchor)).toList();
    }

    /** A wallet registers nothing of us. It learns who we are from the access certificate in each request. */
    @Override
    public Introduction introduction() {
        return new Introduction(List.of(), Map.of());
    }

    @Override
    public ResponseEntity<byte[]> ourMetadata() {
        Credential access = Optional.ofNullable(keys)
                .map(ours -> ours.current().access())
                .orElseThrow(
                        () -> new InvalidInput("Wallets know the node by its access certificate, and it has none yet."
                                + " Begin with 'ciconia keys create access'."));
        return ResponseEntity.ok()
                .contentType(PEM)
                .body(access.chain().stream()
                        .map(Certificates::pem)
                        .collect(Collectors.joining())
                        .getBytes(US_ASCII));
    }
}
