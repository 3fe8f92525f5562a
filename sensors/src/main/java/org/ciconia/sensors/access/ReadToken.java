package org.ciconia.sensors.access;

import java.nio.file.Path;
import java.security.MessageDigest;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.settings.SensorSettings;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The token by which programs read. Its file is read for each request, so a new token needs no restart. */
@Component
final class ReadToken {
    private final Path file;

    ReadToken(SensorSettings settings) {
        file = settings.readToken().toPath();
        SecretFiles.createIfAbsent(file);
        SecretFiles.read(file);
    }

    boolean is(String offered) {
        try {
            return MessageDigest.isEqual(Crypto.sha256(SecretFiles.read(file)), Crypto.sha256(offered));
        } catch (InvalidInput e) {
            LoggerFactory.getLogger(ReadToken.class).warn("No program can read: {}", e.getMessage());
            return false;
        }
    }
}
