package org.ciconia.identity.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;

/** Seals the secrets among a party's settings, so that neither the database nor a backup gives them away. */
public final class SecretSettings {
    private static final String PREFIX = "sealed:";

    private final String key;

    /** @param serverSecret shared by all instances, and not in the database */
    public SecretSettings(String serverSecret) {
        this.key = new Crypto.Hmac(serverSecret).hex(List.of("secret settings"));
    }

    /** What is sealed already stays as it is. */
    public String seal(String secret) {
        return isSealed(secret) ? secret : PREFIX + Crypto.sealRepeatably(key, secret);
    }

    /** Empty if it was sealed under another server's secret. */
    public Optional<String> open(String text) {
        return isSealed(text)
                ? Crypto.unseal(key, text.substring(PREFIX.length())).map(plain -> new String(plain, UTF_8))
                : Optional.of(text);
    }

    private static boolean isSealed(String text) {
        return text.startsWith(PREFIX);
    }
}
