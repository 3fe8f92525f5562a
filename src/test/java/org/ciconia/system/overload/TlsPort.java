package org.ciconia.system.overload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.ciconia.fetch.AddressRule;
import org.ciconia.fetch.Network;
import org.ciconia.identity.crypto.Pem;

/** A TLS port on IPv4 loopback, spoken to in bare HTTP from an address of the test's choice. */
public record TlsPort(int port, SSLContext tls) {
    public static final String CITIZEN = "127.0.0.1";
    public static final String STRANGER = "127.0.0.2";

    public record Answer(int status, String text) {
        public String reference() {
            Matcher found = Pattern.compile("data-reference=\"([^\"]+)").matcher(text);
            if (!found.find()) {
                throw new AssertionError("No reference in " + text);
            }
            return found.group(1);
        }
    }

    public TlsPort(int port, Path certificate) {
        this(port, new Network(AddressRule.ANY, null, Pem.certificates(certificate), Network.PATIENCE).tls());
    }

    public static String get(String path) {
        return "GET " + path + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
    }

    public static String post(String path, String form) {
        return post(path, form.length()) + form;
    }

    /** Returns the head of a POST, without its body. */
    public static String post(String path, int length) {
        return "POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/x-www-form-urlencoded\r\n"
                + "Content-Length: " + length + "\r\n\r\n";
    }

    /** Sends the request on a connection of its own. */
    public Answer ask(String from, String request) {
        try (Socket socket = secure(connect(from))) {
            socket.getOutputStream()
                    .write(request.replaceFirst("\r\n", "\r\nConnection: close\r\n")
                            .getBytes(UTF_8));
            String text = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return new Answer(text.isEmpty() ? 0 : Integer.parseInt(text.substring(9, 12)), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean admits(String from) {
        try (Socket plain = connect(from)) {
            return secure(plain).isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    Socket connect(String from) throws IOException {
        Socket socket = new Socket();
        try {
            socket.bind(new InetSocketAddress(from, 0));
            socket.connect(new InetSocketAddress(CITIZEN, port), 30_000);
            socket.setSoTimeout(60_000);
            socket.setTcpNoDelay(true);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    Socket secure(Socket plain) throws IOException {
        SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(plain, CITIZEN, port, true);
        socket.startHandshake();
        return socket;
    }
}
