package org.ciconia.system.overload;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Carries plain connections on to a TLS port, one for one, since the driver of logins speaks no TLS. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener;

    Relay(int port, Door door) throws IOException {
        listener = new ServerSocket(port, 100, InetAddress.getByName(Door.CITIZEN));
        Flood.inBackground(() -> {
            while (!listener.isClosed()) {
                Socket plain = listener.accept();
                Flood.inBackground(() -> carry(plain, door));
            }
        });
    }

    private static void carry(Socket plain, Door door) throws IOException {
        try (plain;
                Socket secure = door.secure(door.connect(Door.CITIZEN))) {
            plain.setTcpNoDelay(true);
            secure.setSoTimeout(0);
            Flood.inBackground(() -> {
                try (secure) {
                    plain.getInputStream().transferTo(secure.getOutputStream());
                }
            });
            secure.getInputStream().transferTo(plain.getOutputStream());
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
