package org.ciconia.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;

/** RSA keys by name. Making one takes up to a second, so each is kept in {@code target/test-keys} for every module and every run. */
public final class TestKeys {
    private static final Map<String, Credential> KEYS = new ConcurrentHashMap<>();

    private TestKeys() {}

    public static Credential rsa(String name) {
        return KEYS.computeIfAbsent(name, TestKeys::readOrMake);
    }

    private static Credential readOrMake(String name) {
        Crypto.start();
        Path file = Run.HOME.resolve("target/test-keys/" + Year.now(ZoneOffset.UTC) + "/" + name + ".pem");
        if (Files.exists(file)) {
            return Credential.read(file);
        }
        Credential key = new KeyMaker(Clock.systemUTC()).forMessages(name);
        try {
            // Another module's tests may be reading the folder, so the file appears whole.
            Path draft = Files.createDirectories(file.getParent()).resolve(UUID.randomUUID() + ".draft");
            key.write(draft);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return key;
    }
}
