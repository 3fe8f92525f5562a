package org.ciconia.net.responder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.ciconia.common.CommandFailure;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The control connection of one trial. The responder sends a challenge, and site A its order with a proof of the key.
 * The responder says that it is ready, site A that it is done, and the responder gives its result.
 */
public final class ControlChannel implements AutoCloseable {
    static final String READY = "ready ";
    static final int HANDSHAKE_MILLIS = 10_000;
    private static final int MOST_BYTES = 1 << 20;

    private static final int MOST_ORDER_BYTES = 1024;

    private final Socket socket;
    private final DataInputStream in;
    private String password = "";
    private String greeting = "";

    ControlChannel(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(HANDSHAKE_MILLIS);
        this.in = new DataInputStream(socket.getInputStream());
    }

    void order(TrialRequest order, SharedKey key) throws IOException {
        String challenge = receive();
        String text = JsonMapper.shared().writeValueAsString(order);
        send(key.proof("order", challenge, text) + text);
        agreed(order, key, challenge);
        String answer = receive();
        CommandFailure.unless(answer.startsWith(READY), "the responder says: " + answer.replaceAll("\\p{C}", " "));
        greeting = answer.substring(READY.length());
    }

    /** Reads site A's request. It is empty unless the sender proves that it has the key. */
    Optional<TrialRequest> takeRequest(SharedKey key) throws IOException {
        String challenge = SharedKey.random();
        send(challenge);
        // A stranger must not hold a thread by sending slowly.
        CompletableFuture<Void> deadline = new CompletableFuture<>();
        deadline.orTimeout(HANDSHAKE_MILLIS, TimeUnit.MILLISECONDS).exceptionally(late -> hangUp());
        String proven = receive(MOST_ORDER_BYTES);
        deadline.complete(null);
        String text = proven.substring(Math.min(challenge.length(), proven.length()));
        if (!MessageDigest.isEqual(
                (key.proof("order", challenge, text) + text).getBytes(UTF_8), proven.getBytes(UTF_8))) {
            return Optional.empty();
        }
        TrialRequest order = JsonMapper.shared().readValue(text, TrialRequest.class);
        agreed(order, key, challenge);
        return Optional.of(order);
    }

    private @Nullable Void hangUp() {
        try {
            socket.close();
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void agreed(TrialRequest order, SharedKey key, String challenge) throws IOException {
        password = key.proof("password", challenge).substring(0, 16);
        socket.setSoTimeout((order.seconds() + 60) * 1000);
    }

    /** Both ends derive this password from the key and the challenge, so it is good for one trial only. */
    public String password() {
        return password;
    }

    String greeting() {
        return greeting;
    }

    Socket socket() {
        return socket;
    }

    public void send(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        socket.getOutputStream()
                .write(ByteBuffer.allocate(Integer.BYTES + bytes.length)
                        .putInt(bytes.length)
                        .put(bytes)
                        .array());
    }

    public String receive() throws IOException {
        return receive(MOST_BYTES);
    }

    private String receive(int mostBytes) throws IOException {
        int length = in.readInt();
        CommandFailure.unless(length >= 0 && length <= mostBytes, "the other end does not speak as 'ciconia net' does");
        return new String(in.readNBytes(length), UTF_8);
    }

    /** Ends the trial and returns the responder's result. Its ports are free again by then. */
    public String finish() throws IOException {
        send("");
        return receive();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
