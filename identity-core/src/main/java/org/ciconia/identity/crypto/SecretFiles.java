package org.ciconia.identity.crypto;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.ciconia.identity.problem.InvalidInput;

/** Files that only their owner can read. */
public final class SecretFiles {
    private SecretFiles() {}

    /** Writes all or nothing. A temporary file is owner-only from its first moment, and the move keeps that. */
    public static void write(Path file, String content) {
        write(file, content.getBytes(StandardCharsets.UTF_8));
    }

    public static void write(Path file, byte[] content) {
        try {
            Path folder =
                    Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            Path draft = Files.createTempFile(folder, "draft", null);
            Files.write(draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }

    /** Reads a token or secret, which must be long enough not to be guessed. */
    public static String read(Path file) {
        try {
            String secret = Files.readString(file).strip();
            if (secret.length() < 32) {
                throw new InvalidInput(file + " must hold a random secret of at least 32 characters");
            }
            return secret;
        } catch (IOException e) {
            throw new InvalidInput("Cannot read the secret in " + file + ": " + e, e);
        }
    }

    public static void createIfAbsent(Path file) {
        if (Files.notExists(file)) {
            write(file, Crypto.randomToken() + "\n");
        }
    }
}
