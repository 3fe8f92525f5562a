package org.ciconia.identity.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

/** Seals the secrets among a party's settings, so that neither the database nor a backup gives them away. */
public final class SecretSettings {
    private static final String PREFIX = "sealed:";

    /** More than a setting may hold, so a longer file is refused and not cut short. */
    private static final int MOST_BYTES = 64 << 10;

    private final String key;

    /** @param serverSecret shared by all instances, and not in the database */
    public SecretSettings(String serverSecret) {
        this.key = new Crypto.Hmac(serverSecret).hex(List.of("secret settings"));
    }

    /** Replaces each setting such as {@code client-secret-file} with the secret in that file. Never call it on what came by the API. */
    public static Map<String, Object> withFilesRead(Map<String, ?> settings, Path folder) {
        Map<String, Object> read = new LinkedHashMap<>();
        settings.forEach((key, value) -> {
            Optional<Field> secret = Stream.of(Field.values())
                    .filter(field ->
                            field.isSecret() && key.replaceAll("[-_ ]", "").equalsIgnoreCase(field.key() + "File"))
                    .findFirst();
            String name = secret.map(Field::option).orElse(key);
            InvalidInput.unless(!read.containsKey(name), name + " is given twice");
            read.put(
                    name,
                    secret.isPresent() ? InvalidInput.about(key, () -> textOf(folder, String.valueOf(value))) : value);
        });
        return read;
    }

    private static String textOf(Path folder, String file) {
        try (InputStream in = Files.newInputStream(folder.resolve(file))) {
            String text = new String(in.readNBytes(MOST_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
            InvalidInput.unless(!text.isEmpty(), file + " is empty");
            return text;
        } catch (IOException | InvalidPathException e) {
            throw new InvalidInput("cannot read " + Refusal.oneLine(file), e);
        }
    }

    /**
     * What is sealed already stays as it is.
     *
     * @param owner the only party for which it opens, so that a copy cannot have it sent to another
     */
    public String seal(String secret, String owner) {
        return isSealed(secret) ? secret : PREFIX + Crypto.sealRepeatably(keyFor(owner), secret);
    }

    /** Empty if it was sealed under another server's secret, or for another owner. */
    public Optional<String> open(String text, String owner) {
        return isSealed(text)
                ? Crypto.unseal(keyFor(owner), text.substring(PREFIX.length())).map(plain -> new String(plain, UTF_8))
                : Optional.of(text);
    }

    private String keyFor(String owner) {
        return new Crypto.Hmac(key).hex(List.of(owner));
    }

    private static boolean isSealed(String text) {
        return text.startsWith(PREFIX);
    }
}
