package org.ciconia.saml.crypto;

import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A private key and its certificate. On disk they share one PEM file.
 *
 * @param chain the certificate, then its issuers
 */
public record Credential(PrivateKey key, List<X509Certificate> chain) {
    public static Credential read(Path file) {
        List<PrivateKey> keys = Pem.keys(file);
        List<X509Certificate> chain = Pem.certificates(file);
        if (keys.size() != 1 || chain.isEmpty()) {
            throw new IllegalArgumentException(
                    file + " must hold one unencrypted private key and its certificate, as PEM");
        }
        return new Credential(keys.get(0), chain);
    }

    public X509Certificate certificate() {
        return chain.get(0);
    }

    public void write(Path file) {
        SecretFiles.write(
                file,
                Certificates.pem("PRIVATE KEY", key.getEncoded())
                        + chain.stream().map(Certificates::pem).collect(Collectors.joining()));
    }

    @Override
    public String toString() {
        return "Credential of " + certificate().getSubjectX500Principal();
    }
}
