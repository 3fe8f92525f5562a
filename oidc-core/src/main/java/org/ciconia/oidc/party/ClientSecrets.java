package org.ciconia.oidc.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.ciconia.identity.crypto.Crypto;

/** Hashes clients' secrets, and checks them. The hash is slow because a person may have chosen the secret. */
public final class ClientSecrets {

    public static final String PREFIX = "pbkdf2-sha256:";
    public static final int SHORTEST = 16;
    public static final int LONGEST = 512;

    private static final int ROUNDS = 10_000;

    /** A quick hash of each secret that has passed, by its stored hash. The slow hash protects a stolen database, and need not slow each login. */
    private final Map<String, byte[]> passed = new ConcurrentHashMap<>();

    /** The client's ID is the salt, so that registering the same file again changes nothing. */
    public static String hash(String clientId, String secret) {
        try {
            PBEKeySpec input =
                    new PBEKeySpec(secret.toCharArray(), Crypto.sha256("ciconia client " + clientId), ROUNDS, 256);
            return beginningFor(clientId)
                    + HexFormat.of()
                            .formatHex(SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                                    .generateSecret(input)
                                    .getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A hash shows whose it is, because under another client ID no secret would match it. */
    public static boolean isHashFor(String clientId, String text) {
        return text.matches(beginningFor(clientId) + "[0-9a-f]{64}");
    }

    private static String beginningFor(String clientId) {
        return PREFIX + Crypto.sha256Hex(clientId).substring(0, 8) + ":";
    }

    public boolean matches(String clientId, String secret, String stored) {
        byte[] known = passed.get(stored);
        if (known != null) {
            return MessageDigest.isEqual(known, Crypto.sha256(secret));
        }
        boolean right = !secret.isEmpty()
                && secret.length() <= LONGEST
                && MessageDigest.isEqual(hash(clientId, secret).getBytes(UTF_8), stored.getBytes(UTF_8));
        if (right) {
            passed.put(stored, Crypto.sha256(secret));
        }
        return right;
    }
}
