package org.ciconia.node.trust;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.trust.TrustSource.Edition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the newest good edition of a revocation list, OCSP answer or service list. Each fetch has its own thread, so a slow source delays no other. */
final class Subscription<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
    private static final Duration RETRY = Duration.ofSeconds(30);

    private final TrustSource<T> source;
    private final TrustCopyStore copies;
    private final Duration refresh;
    private final Clock clock;
    private volatile @Nullable Edition<T> held;
    private volatile @Nullable String failure;
    private volatile boolean storedCopyTaken;
    private volatile Instant due = Instant.MIN;
    private CompletableFuture<Void> fetching = CompletableFuture.completedFuture(null);

    Subscription(TrustSource<T> source, TrustCopyStore copies, Duration refresh, Clock clock) {
        this.source = source;
        this.copies = copies;
        this.refresh = refresh;
        this.clock = clock;
    }

    Optional<T> latest() {
        // The constructor cannot read the database: its callers hold locks that a transaction may be waiting for.
        if (!storedCopyTaken) {
            takeStoredCopy();
        }
        return Optional.ofNullable(held).map(Edition::content);
    }

    /** Why the last fetch brought nothing. */
    Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    synchronized void renewIfDue() {
        if (!clock.instant().isBefore(due)) {
            fetching = renew();
        }
    }

    synchronized CompletableFuture<Void> renew() {
        if (fetching.isDone()) {
            fetching = CompletableFuture.runAsync(this::fetch, work -> {
                Thread thread = new Thread(work, "trust-fetch");
                thread.setDaemon(true);
                thread.start();
            });
        }
        return fetching;
    }

    private void fetch() {
        Duration pause = RETRY;
        try {
            takeStoredCopy();
            Instant ends = take(source.fetch().bytes()).ends();
            if (!clock.instant().isBefore(ends)) {
                throw new InvalidInput("it ended at " + ends);
            }
            failure = null;
            // Fetch again half way to the expiry at the latest, so that a failure leaves time for another try.
            pause = Collections.max(
                    List.of(RETRY, Duration.between(clock.instant(), ends).dividedBy(2)));
        } catch (IOException | RuntimeException e) {
            // Parsers report a malformed document with all kinds of unchecked exceptions.
            String now = "Cannot use " + source.url() + ": " + Refusal.oneLine(e.getMessage());
            if (!now.equals(failure)) {
                LOG.warn("{}. Any last good copy stays until it ends", now);
            }
            failure = now;
        } finally {
            due = clock.instant().plus(Collections.min(List.of(pause, refresh, LONGEST_PAUSE)));
        }
    }

    private Edition<T> take(byte[] document) {
        Edition<T> fetched = source.reader().apply(document);
        if (!hold(fetched)) {
            throw new InvalidInput("it is older than the copy that we hold");
        }
        copies.keep(source.key(), fetched.issued(), document);
        return fetched;
    }

    private synchronized boolean hold(Edition<T> offered) {
        Edition<T> before = held;
        if (before != null && Edition.BY_AGE.compare(offered, before) < 0) {
            return false;
        }
        held = offered;
        return true;
    }

    private void takeStoredCopy() {
        try {
            copies.of(source.key()).map(source.reader()).ifPresent(this::hold);
        } catch (RuntimeException e) {
            // The copy may be damaged or signed by a former signer. Either way a fresh fetch replaces it.
            LOG.warn("The stored copy of {} is of no use: {}", source.url(), Refusal.oneLine(e.getMessage()));
        }
        storedCopyTaken = true;
    }
}
