package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.util.Base64;
import java.util.HexFormat;
import org.apache.xml.security.Init;

/** Sets up cryptography once, and offers the few primitives used everywhere. */
public final class Crypto {
    private static final String NATIVE = "com.amazon.corretto.crypto.provider.AmazonCorrettoCryptoProvider";
    private static final String PROVIDER = install();
    private static final SecureRandom RANDOM = new SecureRandom();

    private Crypto() {}

    /** Call before loading a key: the native provider is slow with keys made by another. */
    public static void start() {
        // Loading the class is the work.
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

    private static String install() {
        // Santuario otherwise wraps base64 with carriage returns, which several products cannot read.
        System.setProperty("org.apache.xml.security.ignoreLineBreaks", "true");
        Init.init();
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
}
