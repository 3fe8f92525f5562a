package org.ciconia.saml.crypto;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** A private key and its certificate. On disk they share one PEM file. */
public record Credential(PrivateKey key, X509Certificate certificate) {
    public static Credential read(Path file) {
        Crypto.start();
        PrivateKey key = null;
        X509Certificate certificate = null;
        try (PEMParser pem = new PEMParser(Files.newBufferedReader(file))) {
            for (Object block = pem.readObject(); block != null; block = pem.readObject()) {
                if (block instanceof PEMKeyPair pair) {
                    key = new JcaPEMKeyConverter().getPrivateKey(pair.getPrivateKeyInfo());
                } else if (block instanceof PrivateKeyInfo info) {
                    key = new JcaPEMKeyConverter().getPrivateKey(info);
                } else if (block instanceof X509CertificateHolder holder && certificate == null) {
                    certificate = Certificates.decode(holder.getEncoded());
                }
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("Cannot read the key file " + file + ": " + e, e);
        }
        if (key == null || certificate == null) {
            throw new IllegalArgumentException(
                    file + " must hold an unencrypted private key and its certificate, as PEM");
        }
        return new Credential(key, certificate);
    }

    public void write(Path file) {
        SecretFiles.write(file, Certificates.pem("PRIVATE KEY", key.getEncoded()) + Certificates.pem(certificate));
    }

    @Override
    public String toString() {
        return "Credential of " + certificate.getSubjectX500Principal();
    }
}
