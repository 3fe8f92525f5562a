package org.ciconia.net.responder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.ciconia.common.CommandFailure;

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
            Files.createDirectories(file.toAbsolutePath().getParent());
            if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
            Files.writeString(file, random() + "\n");
        }
        return new SharedKey(file);
    }

    static String random() {
        return HexFormat.of().formatHex(SecureRandom.getSeed(32));
    }

    String proof(String... parts) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(String.join("\n", parts).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
