package org.ciconia.web.admission;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The open connections of one port. While there is room nobody is limited. When there is none, the heaviest client loses one. */
public final class Connections {
    private final Capacity capacity;
    private final Runnable onDrop;

    /** In the order of their last use, the oldest first. */
    private final Map<String, Connection> open = new LinkedHashMap<>();

    /** A socket, as far as this class needs one. */
    interface Line {
        boolean isOpen();

        void hangUp();
    }

    private static final class Connection {
        private final String id;
        private final Line line;
        private final Client caller;
        private Client client;
        private @Nullable Runnable cancelRequest;
        private boolean large;

        Connection(String id, Line line, Client caller) {
            this.id = id;
            this.line = line;
            this.caller = caller;
            this.client = caller;
        }

        boolean isIdle() {
            return cancelRequest == null;
        }
    }

    public Connections(Capacity capacity, Runnable onDrop) {
        this.capacity = capacity;
        this.onDrop = onDrop;
    }

    public int most() {
        return capacity.connections();
    }

    static String idOf(String remoteAddress, int remotePort) {
        return remoteAddress + " " + remotePort;
    }

    /** Returns false if the newcomer is the one that must go. */
    synchronized boolean accept(String id, Client client, Line line) {
        open.remove(id);
        if (open.size() >= capacity.connections()) {
            open.values().removeIf(connection -> !connection.line.isOpen());
        }
        if (open.size() >= capacity.connections() && !makeRoom(List.copyOf(open.values()), client)) {
            return false;
        }
        open.put(id, new Connection(id, line, client));
        return true;
    }

    /**
     * For as long as a request lasts, its connection counts for the client behind it, which need not be the web tier that called.
     *
     * @return false if there is no room for its body, or its connection has been dropped
     */
    synchronized boolean begin(String id, Client client, boolean large, Runnable cancelRequest) {
        Connection connection = open.get(id);
        if (connection == null) {
            return false;
        }
        if (large) {
            List<Connection> others =
                    open.values().stream().filter(other -> other.large).toList();
            if (others.size() >= capacity.largeBodies() && !makeRoom(others, client)) {
                return false;
            }
        }
        connection.client = client;
        connection.large = large;
        connection.cancelRequest = cancelRequest;
        return true;
    }

    synchronized void end(String id) {
        Connection connection = open.remove(id);
        if (connection != null) {
            open.put(id, new Connection(id, connection.line, connection.caller));
        }
    }

    /** An idle connection is dropped first. A busy one is dropped only for a client that holds fewer connections. */
    private boolean makeRoom(List<Connection> holders, Client newcomer) {
        onDrop.run();
        Map<Client, Integer> held = new HashMap<>(Map.of(newcomer, 1));
        holders.forEach(connection -> held.merge(connection.client, 1, Integer::sum));
        int most = Collections.max(held.values());
        List<Connection> heaviest = holders.stream()
                .filter(connection -> held.getOrDefault(connection.client, 0) == most)
                .toList();
        Optional<Connection> loser = heaviest.stream()
                .filter(Connection::isIdle)
                .findFirst()
                .or(() -> heaviest.stream()
                        .filter(connection -> most > held.getOrDefault(newcomer, 0))
                        .findFirst());
        loser.ifPresent(connection -> {
            open.remove(connection.id);
            connection.line.hangUp();
            Optional.ofNullable(connection.cancelRequest).ifPresent(Runnable::run);
        });
        return loser.isPresent();
    }
}
