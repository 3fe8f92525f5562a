package org.ciconia.identity.crypto;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidParameterException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.ProviderException;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;

/** Keys that come in another form than PEM. */
public final class KeyStores {
    public static final String PKCS11 = ".pkcs11";

    private KeyStores() {}

    public static Credential pkcs12(Path file, Path passwordFile) {
        Crypto.start();
        try {
            char[] password = secretIn(passwordFile);
            if (!Files.isRegularFile(file)) {
                throw new InvalidInput("File does not exist or it does not refer to a normal file: " + file);
            }
            KeyStore store = KeyStore.getInstance(file.toFile(), password);
            List<String> aliases = Collections.list(store.aliases());
            for (String alias : List.copyOf(aliases)) {
                if (!store.isKeyEntry(alias)) {
                    aliases.remove(alias);
                }
            }
            if (aliases.size() != 1) {
                throw new InvalidInput(file + " must hold one private key, not " + aliases.size());
            }
            // The native provider is quick only with keys from its own factory.
            PrivateKey stored = (PrivateKey) store.getKey(aliases.get(0), password);
            PrivateKey key = java.security.KeyFactory.getInstance(stored.getAlgorithm())
                    .generatePrivate(new java.security.spec.PKCS8EncodedKeySpec(stored.getEncoded()));
            return new Credential(key, chainOf(store, aliases.get(0)));
        } catch (IOException | GeneralSecurityException e) {
            throw new InvalidInput("Cannot read " + file + " with the password in " + passwordFile + ": " + e, e);
        }
    }

    /** @param file has the lines library, slot, label and pin-file */
    static Credential pkcs11(Path file) {
        try {
            Properties lines = new Properties();
            lines.load(new StringReader(Files.readString(file).replace("\\", "/")));
            UnaryOperator<String> line = name -> Optional.ofNullable(lines.getProperty(name))
                    .map(String::strip)
                    .orElseThrow(() -> new InvalidInput(file + " needs a line " + name + "=..."));
            Provider token = Security.getProvider("SunPKCS11")
                    .configure("--name=ciconia\nlibrary=\"" + line.apply("library") + "\"\nslot=" + line.apply("slot"));
            KeyStore store = KeyStore.getInstance("PKCS11", token);
            store.load(null, secretIn(file.resolveSibling(line.apply("pin-file"))));
            if (!(store.getKey(line.apply("label"), null) instanceof PrivateKey key)) {
                throw new InvalidInput(
                        "The token in " + file + " has no key with a certificate under that label. It has "
                                + Collections.list(store.aliases()));
            }
            return new Credential(key, chainOf(store, line.apply("label")), token);
        } catch (IOException | GeneralSecurityException | ProviderException | InvalidParameterException e) {
            throw new InvalidInput(
                    "Cannot use the token in " + file + ": " + e + (e.getCause() == null ? "" : ", " + e.getCause()),
                    e);
        }
    }

    private static char[] secretIn(Path file) throws IOException {
        return Files.readString(file).lines().findFirst().orElse("").toCharArray();
    }

    private static List<X509Certificate> chainOf(KeyStore store, String alias) throws GeneralSecurityException {
        return Stream.of(store.getCertificateChain(alias))
                .map(X509Certificate.class::cast)
                .toList();
    }
}
