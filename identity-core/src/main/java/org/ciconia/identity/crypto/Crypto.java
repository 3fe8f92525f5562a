package org.ciconia.identity.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Sets up cryptography once, and offers the few primitives used everywhere. */
public final class Crypto {
    private static final String NATIVE = "com.amazon.corretto.crypto.provider.AmazonCorrettoCryptoProvider";
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final String PROVIDER = install();
    private static final SecureRandom RANDOM = new SecureRandom();

    private Crypto() {}

    /** Call before loading a key: the native provider is slow with keys made by another. */
    public static void start() {
        // The static initialiser does the work.
    }

    /** Which provider does the work, for the log. */
    public static String provider() {
        return PROVIDER;
    }

    public static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    /** 256 random bits, safe in a URL or a cookie. */
    public static String randomToken() {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(randomBytes(32));
    }

    public static String randomXmlId() {
        return "_" + HexFormat.of().formatHex(randomBytes(20));
    }

    public static byte[] sha256(String text) {
        return sha256(text.getBytes(UTF_8));
    }

    public static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static String sha256Hex(String text) {
        return HexFormat.of().formatHex(sha256(text));
    }

    public static String sha256Hex(byte[] bytes) {
        return HexFormat.of().formatHex(sha256(bytes));
    }

    /** Encrypts with AES-256-GCM, under a key made from a random token. */
    public static String seal(String token, byte[] plain) {
        return Base64.getUrlEncoder().encodeToString(sealAsBytes(token, plain));
    }

    public static byte[] sealAsBytes(String token, byte[] plain) {
        return seal(token, plain, randomBytes(NONCE_BYTES));
    }

    /** The same text always gives the same result, so that a setting which has not changed compares as equal. */
    public static String sealRepeatably(String token, String plain) {
        byte[] digest = HexFormat.of().parseHex(new Hmac(token).hex(List.of("nonce", plain)));
        return Base64.getUrlEncoder()
                .encodeToString(seal(token, plain.getBytes(UTF_8), Arrays.copyOf(digest, NONCE_BYTES)));
    }

    private static byte[] seal(String token, byte[] plain, byte[] nonce) {
        try {
            byte[] sealed = cipher(Cipher.ENCRYPT_MODE, token, nonce).doFinal(plain);
            return ByteBuffer.allocate(nonce.length + sealed.length)
                    .put(nonce)
                    .put(sealed)
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Empty if it was changed, or sealed under another token. */
    public static Optional<byte[]> unseal(String token, String sealed) {
        try {
            return unsealBytes(token, Base64.getUrlDecoder().decode(sealed));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    public static Optional<byte[]> unsealBytes(String token, byte[] bytes) {
        try {
            if (bytes.length < NONCE_BYTES + TAG_BITS / 8) {
                return Optional.empty();
            }
            return Optional.of(
                    cipher(Cipher.DECRYPT_MODE, token, bytes).doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES));
        } catch (GeneralSecurityException e) {
            return Optional.empty();
        }
    }

    private static Cipher cipher(int mode, String token, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        // The label makes this key differ from the token's plain hash, which is stored in the database.
        SecretKey key = new SecretKeySpec(sha256("seal:" + token), "AES");
        cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
        return cipher;
    }

    private static String install() {

        Brainpool.install();
        if (!Boolean.parseBoolean(System.getProperty("nativeCrypto", "true"))) {
            return "the JDK's own provider, as nativeCrypto is false";
        }
        String provider;
        try {
            Class<?> type = Class.forName(NATIVE);
            Provider instance = (Provider) type.getField("INSTANCE").get(null);
            type.getMethod("assertHealthy").invoke(instance);
            Security.insertProviderAt(instance, 1);
            provider = "Amazon Corretto Crypto Provider " + instance.getVersionStr();
        } catch (ReflectiveOperationException | LinkageError e) {
            provider = "the JDK's own provider, as the native one does not load here";
        }
        return provider;
    }

    /** HMAC-SHA-256 over a list of texts. Each is UTF-8 behind its length, so no two lists look alike. */
    public static final class Hmac {
        private static final String ALGORITHM = "HmacSHA256";

        private final SecretKeySpec key;

        public Hmac(String secret) {
            this.key = new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM);
        }

        public String hex(List<String> parts) {
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            for (String part : parts) {
                byte[] bytes = part.getBytes(UTF_8);
                all.writeBytes(
                        ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
                all.writeBytes(bytes);
            }
            try {
                Mac mac = Mac.getInstance(ALGORITHM);
                mac.init(key);
                return HexFormat.of().formatHex(mac.doFinal(all.toByteArray()));
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
