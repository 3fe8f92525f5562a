package org.ciconia.mock.wallet;

import com.nimbusds.jose.util.Base64URL;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.zip.DeflaterInputStream;

/** A token status list that never changes. One entry is revoked and one suspended, so a fault need only point at them. */
record StatusList(String uri) {
    static final String TYPE = "statuslist+jwt";
    static final int VALID = 4;
    static final int REVOKED = 5;
    static final int SUSPENDED = 6;

    private static final int BITS = 2;
    private static final int ENTRIES = 1024;
    private static final Duration CACHED = Duration.ofMinutes(5);
    private static final Duration LIFETIME = Duration.ofDays(1);

    Map<String, Object> reference(int index) {
        return Map.of("status_list", Map.of("uri", uri, "idx", index));
    }

    Map<String, Object> claims(Instant now) {
        byte[] entries = new byte[ENTRIES * BITS / Byte.SIZE];
        set(entries, REVOKED, 1);
        set(entries, SUSPENDED, 2);
        return Map.of(
                "sub", uri,
                "iat", now.getEpochSecond(),
                "exp", now.plus(LIFETIME).getEpochSecond(),
                "ttl", CACHED.toSeconds(),
                "status_list", Map.of("bits", BITS, "lst", compressed(entries)));
    }

    /** The first entry is in the lowest bits. */
    private static void set(byte[] entries, int index, int status) {
        entries[index * BITS / Byte.SIZE] |= (byte) (status << (index * BITS % Byte.SIZE));
    }

    private static String compressed(byte[] entries) {
        try (InputStream zlib = new DeflaterInputStream(new ByteArrayInputStream(entries))) {
            return Base64URL.encode(zlib.readAllBytes()).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
