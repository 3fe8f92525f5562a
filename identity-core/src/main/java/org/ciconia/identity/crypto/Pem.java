package org.ciconia.identity.crypto;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.ciconia.identity.problem.InvalidInput;

/** Reads the keys, certificates and revocation lists in a file. */
public final class Pem {
    private interface Reader<T> {
        Optional<T> read(Object block) throws IOException;
    }

    private Pem() {}

    public static List<PrivateKey> keys(Path file) {
        return read(file, block -> {
            Object info = block instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : block;
            return info instanceof PrivateKeyInfo key
                    ? Optional.of(new JcaPEMKeyConverter()
                            // Where Bouncy Castle is a provider, it would otherwise call the key ECDSA.
                            .setAlgorithmMapping(X9ObjectIdentifiers.id_ecPublicKey, "EC")
                            .getPrivateKey(key))
                    : Optional.empty();
        });
    }

    public static List<X509Certificate> certificates(Path file) {
        return read(
                file,
                block -> block instanceof X509CertificateHolder holder
                        ? Optional.of(Certificates.decode(holder.getEncoded()))
                        : Optional.empty());
    }

    /** PEM or DER, as authorities publish either. */
    public static List<X509CRL> revocationLists(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return CertificateFactory.getInstance("X.509").generateCRLs(in).stream()
                    .map(X509CRL.class::cast)
                    .toList();
        } catch (IOException | GeneralSecurityException e) {
            throw new InvalidInput("Cannot read a revocation list from " + file + ": " + e, e);
        }
    }

    private static <T> List<T> read(Path file, Reader<T> reader) {
        Crypto.start();
        List<T> found = new ArrayList<>();
        try (PEMParser pem = new PEMParser(Files.newBufferedReader(file))) {
            for (Object block = pem.readObject(); block != null; block = pem.readObject()) {
                reader.read(block).ifPresent(found::add);
            }
        } catch (IOException e) {
            throw new InvalidInput("Cannot read " + file + " as PEM: " + e, e);
        }
        return found;
    }
}
