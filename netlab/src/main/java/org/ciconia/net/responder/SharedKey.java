package org.ciconia.net.responder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.ciconia.common.CommandFailure;
import org.ciconia.identity.crypto.SecretFiles;

/** The secret that both ends hold. It never crosses the network. */
public final class SharedKey {
    private static final int LEAST_LENGTH = 32;

    private final String secret;

    public SharedKey(Path file) throws IOException {
        CommandFailure.unless(
                Files.exists(file),
                "there is no key " + file + ". Copy the one that 'net responder' made, or name it with --key.");
        secret = Files.readString(file).strip();
        CommandFailure.unless(
                secret.length() >= LEAST_LENGTH, file + " must hold at least " + LEAST_LENGTH + " random characters.");
    }

    public static SharedKey madeIfAbsent(Path file) throws IOException {
        if (Files.notExists(file)) {
            SecretFiles.write(file, random() + "\n");
        }
        return new SharedKey(file);
    }

    static String random() {
        return HexFormat.of().formatHex(SecureRandom.getSeed(32));
    }

    String proof(String... parts) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmacHex(String.join("\n", parts));
    }
}
