package org.ciconia.identity.crypto;

import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/**
 * A private key and its certificate. On disk they share one PEM file, with any twin at its end.
 *
 * @param chain the certificate, then its issuers
 * @param token does the signing, for a key that never leaves its PKCS#11 device
 * @param twin a P-256 key that shares this one's purpose and stage, and stands in for it with partners that can use it
 */
public record Credential(
        PrivateKey key,
        List<X509Certificate> chain,
        @Nullable Provider token,
        @Nullable Credential twin) {
    public Credential(PrivateKey key, List<X509Certificate> chain) {
        this(key, chain, null);
    }

    public Credential(PrivateKey key, List<X509Certificate> chain, @Nullable Provider token) {
        this(key, chain, token, null);
    }

    public Credential withTwin(@Nullable Credential other) {
        return new Credential(key, chain, token, other);
    }

    public Stream<Credential> andTwin() {
        return Stream.concat(Stream.of(this), Stream.ofNullable(twin));
    }

    /** PEM, unless its name ends in .p12, .pfx or .pkcs11. */
    public static Credential read(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".p12") || name.endsWith(".pfx")) {
            return KeyStores.pkcs12(file, Path.of(file + ".password"));
        }
        if (name.endsWith(KeyStores.PKCS11)) {
            return KeyStores.pkcs11(file);
        }
        List<PrivateKey> keys = Pem.keys(file);
        List<X509Certificate> chain = Pem.certificates(file);
        if (keys.size() == 2 && chain.size() > 1 && keys.get(0) instanceof RSAKey && keys.get(1) instanceof ECKey) {
            int last = chain.size() - 1;
            return new Credential(keys.get(0), List.of())
                    .certifiedBy(chain.subList(0, last), file)
                    .withTwin(new Credential(keys.get(1), List.of()).certifiedBy(List.of(chain.get(last)), file));
        }
        if (keys.size() != 1 || chain.isEmpty()) {
            throw new InvalidInput(file + " must hold one unencrypted private key and its certificate, as PEM");
        }
        return new Credential(keys.get(0), List.of()).certifiedBy(chain, file);
    }

    /** @throws InvalidInput unless the first certificate is this key's */
    public Credential certifiedBy(List<X509Certificate> other, Path source) {
        SignatureAlgorithm algorithm = Stream.of(SignatureAlgorithm.values())
                .filter(one -> one.fits(key))
                .findFirst()
                .orElseThrow(() -> new InvalidInput(source + " must hold an RSA or EC key"));
        Credential certified = new Credential(key, other, token);
        byte[] sample = Crypto.randomBytes(16);
        Predicate<X509Certificate> belongs = certificate ->
                algorithm.verifies(sample, algorithm.sign(sample, certified), certificate.getPublicKey());
        if (other.isEmpty() || !belongs.test(other.get(0))) {
            throw new InvalidInput("The first certificate in " + source + " does not belong to the key"
                    + (other.stream().anyMatch(belongs)
                            ? ", but a later one does. Change the order: the key's own first, and then each one's issuer"
                            : ""));
        }
        return certified;
    }

    public X509Certificate certificate() {
        return chain.get(0);
    }

    public void write(Path file) {
        SecretFiles.write(file, andTwin().map(Credential::pem).collect(Collectors.joining()));
    }

    private String pem() {
        return Certificates.pem("PRIVATE KEY", key.getEncoded())
                + chain.stream().map(Certificates::pem).collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return "Credential of " + certificate().getSubjectX500Principal();
    }
}
