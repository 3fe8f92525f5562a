package org.ciconia.wallet.status;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.zip.InflaterInputStream;
import org.ciconia.wallet.credential.Json;

/** The statuses of many PIDs, as the Token Status List packs them: a few bits each, the lowest bits of a byte first. */
final class StatusList {
    static final int MOST_BYTES = 16 << 20;

    private final int bits;
    private final byte[] packed;

    private StatusList(int bits, byte[] packed) {
        this.bits = bits;
        this.packed = packed;
    }

    static StatusList of(Json list) {
        long bits = list.integer("bits").orElseThrow(() -> list.lacks("bits"));
        if (!List.of(1L, 2L, 4L, 8L).contains(bits)) {
            throw Json.invalid("1, 2, 4 or 8 bits for each status", bits);
        }
        return new StatusList(
                (int) bits, inflate(Json.bytesOf("lst", list.text("lst").orElseThrow(() -> list.lacks("lst")))));
    }

    boolean holds(long index) {
        return index >= 0 && index < 8L * packed.length / bits;
    }

    int statusAt(long index) {
        long bit = index * bits;
        return (packed[(int) (bit / 8)] >> (int) (bit % 8)) & ((1 << bits) - 1);
    }

    int bytes() {
        return packed.length;
    }

    private static byte[] inflate(byte[] compressed) {
        try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(compressed))) {
            byte[] packed = in.readNBytes(MOST_BYTES + 1);
            if (packed.length > MOST_BYTES) {
                throw Json.invalid("a status list that inflates to at most " + (MOST_BYTES >> 20) + " MiB", "more");
            }
            return packed;
        } catch (IOException e) {
            throw Json.invalid("lst compressed with zlib", "other bytes");
        }
    }
}
