package org.ciconia.net.responder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.DatagramPacket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;

/** The trial's password, a number, and the reflector's two times in its own nanoseconds. */
public record ProbePacket(int number, long arrived, long left) {
    public static final int BYTES = 46;

    public static Optional<ProbePacket> read(DatagramPacket packet, String password) {
        byte[] expected = password.getBytes(UTF_8);
        ByteBuffer content = ByteBuffer.wrap(packet.getData()).position(expected.length);
        return packet.getLength() == BYTES
                        && MessageDigest.isEqual(expected, Arrays.copyOf(packet.getData(), expected.length))
                ? Optional.of(new ProbePacket(content.getInt(), content.getLong(), content.getLong()))
                : Optional.empty();
    }

    public byte[] bytes(String password) {
        return ByteBuffer.allocate(BYTES)
                .put(password.getBytes(UTF_8))
                .putInt(number)
                .putLong(arrived)
                .putLong(left)
                .array();
    }
}
