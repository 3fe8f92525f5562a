package org.ciconia.loadtest.subject;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.IntStream;

/** Finds ports that nothing uses, below the range from which outgoing connections take theirs. */
final class FreePorts {
    private static final int BLOCK = 50;

    private FreePorts() {}

    /** The first of enough ports in a row for a demo. */
    static int block() {
        return IntStream.iterate(18_400, base -> base < 30_000, base -> base + 100)
                .filter(base -> IntStream.range(base, base + BLOCK).allMatch(FreePorts::isFree))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No " + BLOCK + " ports in a row are free"));
    }

    static boolean hasIpv6() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getAllByName("::1")[0])) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port)) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
