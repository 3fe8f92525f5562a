package org.ciconia.node.data;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.ciconia.identity.crypto.Crypto;

/** Named locks that all users of one database see, and that end with their process, however it ends. */
public interface Locks extends AutoCloseable {
    /** Every instance shares this one, and a restore needs it alone. */
    String DATABASE = "database";

    boolean take(String name, boolean shared);

    /** Takes them again if they were lost. Returns false if another process has one. */
    default boolean keep() {
        return true;
    }

    @Override
    void close();

    static long numberOf(String name) {
        return ByteBuffer.wrap(Crypto.sha256(name.getBytes(StandardCharsets.UTF_8)))
                        .getLong()
                >>> 2;
    }
}
