package org.ciconia.common;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds out which loopback addresses this machine has, and which of their ports are free. */
public final class Loopback {
    public static final String IPV6 = "::1";
    public static final String IPV4 = "127.0.0.1";

    private Loopback() {}

    public static List<String> addresses() {
        return Stream.of(IPV6, IPV4).filter(address -> canBind(address, 0)).toList();
    }

    public static boolean hasIpv6() {
        return canBind(IPV6, 0);
    }

    /** Returns the first of the candidates at which {@code size} free ports in a row begin. */
    public static int freePorts(int size, IntStream candidates) {
        List<String> addresses = addresses();
        return candidates
                .filter(first -> IntStream.range(first, first + size).allMatch(port -> isFree(addresses, port)))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("no " + size + " ports in a row are free."));
    }

    public static boolean isFree(List<String> addresses, int port) {
        return addresses.stream().allMatch(address -> canBind(address, port));
    }

    private static boolean canBind(String address, int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getByName(address))) {
            return socket.isBound();
        } catch (IOException e) {
            return false;
        }
    }
}
