package org.ciconia.loadtest.subject;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.TrustManagerFactory;
import org.ciconia.common.CommandFailure;

/** Sets whom this JVM's TLS clients trust. Gatling has read its own settings before a simulation can know. */
final class TrustStore {
    private static final String PASSWORD = "public-certificates";

    private TrustStore() {}

    static void trustOnly(Path pem) {
        try (InputStream in = Files.newInputStream(pem)) {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("authority-" + store.size(), certificate);
            }
            if (store.size() == 0) {
                throw new CertificateException("it is empty");
            }
            Path file = Files.createTempFile("authorities", ".p12");
            file.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(file)) {
                store.store(out, PASSWORD.toCharArray());
            }
            System.setProperty("javax.net.ssl.trustStore", file.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);
            // Loads it now. While one thread does that, the JDK hands the old authorities to any other.
            TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm())
                    .init((KeyStore) null);
        } catch (IOException | GeneralSecurityException e) {
            throw new CommandFailure("knee.ca: cannot read certificates from " + pem + ": " + e + ".", e);
        }
    }
}
