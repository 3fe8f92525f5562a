package org.ciconia.system.overload;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Carries plain connections on to a TLS port, one for one, since the driver of logins speaks no TLS. */
final class TlsRelay implements AutoCloseable {
    private final ServerSocket listener;

    TlsRelay(int port, TlsPort tlsPort) throws IOException {
        listener = new ServerSocket(port, 100, InetAddress.getByName(TlsPort.CITIZEN));
        Flood.inBackground(() -> {
            while (!listener.isClosed()) {
                Socket plain = listener.accept();
                Flood.inBackground(() -> carry(plain, tlsPort));
            }
        });
    }

    private static void carry(Socket plain, TlsPort tlsPort) throws IOException {
        try (plain;
                Socket secure = tlsPort.secure(tlsPort.connect(TlsPort.CITIZEN))) {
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
