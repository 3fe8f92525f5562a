package org.ciconia.identity.keys;

import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.x509.CRLNumber;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CRLHolder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.revocation.Pointers;
import org.jspecify.annotations.Nullable;

/**
 * A node's own authority, which certifies the metadata keys in a folder and keeps their revocation list there. The list
 * is signed for the authority's whole life, so the authority's key can stay offline.
 */
public record Authority(Credential key, KeyFolder folder, Clock clock) {
    /** Where a node serves the list, below its public URL. */
    public static final String LIST_PATH = "/metadata/authority.crl";

    /** A partner whose clock is behind ours must not find the list to be from the future. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);

    private static final int CRL_SIGN = 6;

    /** A new key, whose certificate names the given list, or else the one that our other signers name. */
    public Credential newSigner(String name, @Nullable URI list) {
        KeyMaker maker = new KeyMaker(clock);
        Optional<URI> named = Optional.ofNullable(list).or(this::listUrl);
        Credential signer = maker.forMetadata(name, key);
        if (named.isEmpty()) {
            return signer;
        }
        signList(List.of());
        return maker.certified(signer, ableToSignLists(), named.get());
    }

    /** Gives each signer in use a certificate that names the list. The keys stay, and so does the anchor. */
    public List<KeyFolder.Key> nameList(URI list) {
        List<KeyFolder.Key> signers = signers().toList();
        if (signers.isEmpty()) {
            throw new InvalidInput("this authority has certified no metadata key in " + folder.folder());
        }
        Credential issuer = ableToSignLists();
        X509CRL revoked = signList(List.of());
        List<KeyFolder.Key> renewed = new ArrayList<>();
        for (KeyFolder.Key signer : signers) {
            Credential old = folder.read(signer.name());
            if (revoked.getRevokedCertificate(old.certificate().getSerialNumber()) == null) {
                SecretFiles.write(
                        earlierCertificates(signer.name()),
                        String.join(
                                "",
                                certificatesOf(signer.name()).stream()
                                        .map(Certificates::pem)
                                        .toList()));
                renewed.add(folder.replace(signer.name(), new KeyMaker(clock).certified(old, issuer, list)));
            }
        }
        return renewed;
    }

    /** Puts every certificate that the key has had on the revocation list, and retires the key. */
    public KeyFolder.Key revoke(String name) {
        if (folder.named(name).stage() == Stage.ACTIVE) {
            throw new InvalidInput(name + " is active, so partners would refuse us. Switch to another"
                    + " first: 'keys create metadata', then 'keys switch'");
        }
        List<X509Certificate> certificates =
                certificatesOf(name).stream().filter(this::issued).toList();
        if (certificates.isEmpty()) {
            throw new InvalidInput("this authority has not certified " + name + ". Ask the one that has");
        }
        signList(certificates);
        return folder.named(name).stage() == Stage.RETIRED ? folder.named(name) : folder.retire(name);
    }

    private Stream<KeyFolder.Key> signers() {
        return folder.list().stream()
                .filter(one -> one.purpose() == Purpose.METADATA && one.stage() != Stage.RETIRED)
                .filter(one -> issued(folder.read(one.name()).certificate()));
    }

    private Optional<URI> listUrl() {
        return signers()
                .flatMap(one -> Pointers.of(folder.read(one.name()).certificate()).lists().stream())
                .findFirst();
    }

    /** The EU's node accepts a revocation list only from a certificate with cRLSign, which older anchors lack. */
    private Credential ableToSignLists() {
        return Stream.concat(
                        Stream.of(key.certificate()),
                        signers().flatMap(one -> folder.read(one.name()).chain().stream()))
                .filter(one -> one.getPublicKey().equals(key.certificate().getPublicKey()))
                .filter(one -> one.getKeyUsage() != null && one.getKeyUsage()[CRL_SIGN])
                .findFirst()
                .map(one -> one.equals(key.certificate()) ? key : new Credential(key.key(), List.of(one), key.token()))
                .orElseGet(() -> new KeyMaker(clock).withKeyUsage(key));
    }

    private X509CRL signList(List<X509Certificate> revoked) {
        X509Certificate issuer = key.certificate();
        Instant now = clock.instant().minus(CLOCK_SKEW);
        X509v2CRLBuilder list = new JcaX509v2CRLBuilder(issuer, Date.from(now)).setNextUpdate(issuer.getNotAfter());
        try {
            Optional<X509CRL> before = currentList();
            BigInteger number = BigInteger.ONE;
            if (before.isPresent()) {
                JcaX509CRLHolder holder = new JcaX509CRLHolder(before.get());
                list.addCRL(holder);
                number = Pointers.numberOf(before.get()).orElse(BigInteger.ZERO).add(BigInteger.ONE);
            }
            revoked.stream()
                    .map(X509Certificate::getSerialNumber)
                    .filter(serial ->
                            before.map(old -> old.getRevokedCertificate(serial)).isEmpty())
                    .forEach(serial -> list.addCRLEntry(serial, Date.from(now), CRLReason.unspecified));
            list.addExtension(Extension.cRLNumber, false, new CRLNumber(number));
            list.addExtension(
                    Extension.authorityKeyIdentifier,
                    false,
                    new JcaX509ExtensionUtils().createAuthorityKeyIdentifier(issuer.getPublicKey()));
            SecretFiles.write(
                    folder.revocationList(), list.build(KeyMaker.signerOf(key)).getEncoded());
            return currentList().orElseThrow();
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("Cannot sign " + folder.revocationList(), e);
        }
    }

    private Optional<X509CRL> currentList() {
        Optional<X509CRL> list = Optional.of(folder.revocationList())
                .filter(Files::exists)
                .flatMap(file -> Pem.revocationLists(file).stream().findFirst());
        try {
            if (list.isPresent()) {
                list.get().verify(key.certificate().getPublicKey());
            }
            return list;
        } catch (GeneralSecurityException e) {
            throw new InvalidInput(folder.revocationList() + " is the list of another authority", e);
        }
    }

    private List<X509Certificate> certificatesOf(String name) {
        Path earlier = earlierCertificates(name);
        return Stream.concat(
                        Stream.of(folder.read(name).certificate()),
                        Files.exists(earlier) ? Pem.certificates(earlier).stream() : Stream.empty())
                .distinct()
                .toList();
    }

    private Path earlierCertificates(String name) {
        return folder.folder().resolve(name + ".earlier");
    }

    private boolean issued(X509Certificate certificate) {
        return issued(key.certificate(), certificate);
    }

    static boolean issued(X509Certificate issuer, X509Certificate certificate) {
        try {
            certificate.verify(issuer.getPublicKey());
            return true;
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
