package org.ciconia.web.admission;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets a bounded number of requests work at once. The next turn goes to the client that has the fewest at work. */
final class WorkQueue {
    /** These places are kept for clients with no request in work, so that one slow reader cannot hold every place. */
    private static final int RESERVE = 4;

    private final int places;
    private final Set<Turn> waiting = new LinkedHashSet<>();
    private final Set<Turn> working = new HashSet<>();
    private long movedAt = System.nanoTime();

    static final class Turn {
        private final Client client;
        private final CompletableFuture<Boolean> granted = new CompletableFuture<>();

        Turn(Client client) {
            this.client = client;
        }

        void cancel() {
            granted.complete(false);
        }

        boolean await(Duration patience) {
            return granted.isDone()
                    ? granted.join()
                    : granted.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                            .join();
        }
    }

    WorkQueue(int places) {
        this.places = places;
    }

    synchronized void join(Turn turn) {
        waiting.add(turn);
        grant();
    }

    synchronized void leave(Turn turn) {
        waiting.remove(turn);
        working.remove(turn);
        grant();
    }

    synchronized int inFlight() {
        return waiting.size() + working.size();
    }

    /** How many would be in flight if no client had more than this one. A light client is not to blame for a heavy one's queue. */
    synchronized long inFlightLike(Client client) {
        Map<Client, Long> counts = byClient(Stream.concat(waiting.stream(), working.stream()));
        long own = counts.getOrDefault(client, 1L);
        return counts.values().stream().mapToLong(count -> Math.min(count, own)).sum();
    }

    /** Whether every place is taken, and has been by the same requests for this long. */
    synchronized boolean isStuckFor(Duration time) {
        return working.size() >= places + RESERVE && System.nanoTime() - movedAt >= time.toNanos();
    }

    private void grant() {
        while (!waiting.isEmpty() && working.size() < places + RESERVE) {
            Map<Client, Long> counts = byClient(working.stream());
            Turn next = Collections.min(waiting, Comparator.comparing(turn -> counts.getOrDefault(turn.client, 0L)));
            if (working.size() >= places && counts.containsKey(next.client)) {
                return;
            }
            waiting.remove(next);
            if (next.granted.complete(true)) {
                working.add(next);
                movedAt = System.nanoTime();
            }
        }
    }

    private static Map<Client, Long> byClient(Stream<Turn> turns) {
        return turns.collect(Collectors.groupingBy(turn -> turn.client, Collectors.counting()));
    }
}
