package org.ciconia.net.responder;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.ciconia.common.CommandFailure;

/** Site B. It holds one TCP port open, and opens the others only for a trial that a holder of the key has ordered. */
public final class Responder implements AutoCloseable {
    public static final int USUAL_PORT = 8470;
    private static final int MOST_CONNECTIONS = 32;

    private final List<ServerSocket> listeners = new ArrayList<>();
    private final ExecutorService threads =
            new ThreadPoolExecutor(0, MOST_CONNECTIONS, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
    private final SharedKey key;
    private final Consumer<String> log;
    private final ResponderServices services = new ResponderServices();
    private final Lease lease = new Lease(Clock.systemUTC());

    public Responder(List<InetAddress> addresses, int port, SharedKey key, Consumer<String> log) {
        this.key = key;
        this.log = log;
        for (InetAddress address : addresses) {
            try {
                listeners.add(new ServerSocket(port, MOST_CONNECTIONS, address));
            } catch (IOException e) {
                throw new CommandFailure(
                        "cannot listen on " + address.getHostAddress() + ", port " + port + ": " + e.getMessage() + ".",
                        e);
            }
        }
        listeners.forEach(listener -> threads.execute(() -> accept(listener)));
    }

    private void accept(ServerSocket listener) {
        while (!listener.isClosed()) {
            try {
                Socket socket = listener.accept();
                try {
                    threads.execute(() -> serve(socket));
                } catch (RejectedExecutionException full) {
                    socket.close();
                }
            } catch (IOException e) {
                log.accept("No connection: " + e.getMessage());
            }
        }
    }

    private void serve(Socket socket) {
        try (socket;
                ControlChannel channel = new ControlChannel(socket)) {
            Optional<TrialRequest> order = channel.takeRequest(key);
            if (order.isEmpty()) {
                channel.send("that is not my key");
                return;
            }
            try {
                if (order.get().service() == TrialRequest.Service.GOODBYE) {
                    lease.giveBack(order.get().run());
                } else {
                    lease.take(order.get().run());
                }
                channel.send(services.perform(order.get(), channel));
            } catch (CommandFailure | java.net.BindException e) {
                channel.send(String.valueOf(e.getMessage()));
            }
        } catch (IOException | RuntimeException e) {
            log.accept("A trial broke off: " + e);
        }
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket listener : listeners) {
            listener.close();
        }
        threads.shutdownNow();
    }
}
