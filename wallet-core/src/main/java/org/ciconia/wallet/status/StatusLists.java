package org.ciconia.wallet.status;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.ciconia.fetch.Caller;
import org.ciconia.fetch.Caller.Reply;
import org.ciconia.fetch.Network;
import org.ciconia.identity.message.Skew;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.oidc.metadata.Addresses;
import org.ciconia.wallet.credential.Json;
import org.ciconia.wallet.credential.Pid;
import org.ciconia.wallet.party.PidIssuer;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a PID is revoked. This fetches a URL that a message names, so the caller must first have verified that a
 * trusted issuer signed it. A whole list is fetched and kept, so the issuer does not learn who signs in.
 */
public final class StatusLists implements AutoCloseable {
    /** The EU's reference framework lets only a PID that lives no longer do without a status. */
    private static final Duration SHORT_LIVED = Duration.ofHours(24);

    private static final Duration RETRY = Duration.ofSeconds(10);
    private static final int MOST_TOKEN_BYTES = 4 << 20;
    private static final int MOST_CACHED_BYTES = 64 << 20;
    private static final int BYTES_PER_ENTRY = 4096;
    private static final int LONGEST_URI = 2048;

    private final Caller caller;
    private final Skew skew;
    private final Waiting waiting;
    private final AsyncCache<Key, Fetched> cache;

    /** With the issuer in it, a list that was verified for one issuer never serves another, or outlasts a change of anchors. */
    private record Key(PidIssuer issuer, URI uri) {}

    /** A failure is kept too, so that a server in trouble is not called for every login. */
    private record Fetched(Instant at, Duration keep, int bytes, Supplier<StatusList> list) {}

    /** Where a caller waits for a list that is not at hand. It may refuse to let them. */
    public interface Waiting {
        <T> T waitFor(String scheme, Supplier<T> fetching);
    }

    /** Any number of callers may wait. */
    public StatusLists(Network network, Clock clock, Limits limits) {
        this(network, clock, limits, StatusLists::inPlace);
    }

    public StatusLists(Network network, Clock clock, Limits limits, Waiting waiting) {
        this.waiting = waiting;
        this.caller = new Caller(network, MOST_TOKEN_BYTES);
        this.skew = new Skew(clock, limits.clockSkew());
        this.cache = Caffeine.newBuilder()
                .executor(Runnable::run)
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .maximumWeight(MOST_CACHED_BYTES)
                .weigher((Key key, Fetched fetched) -> BYTES_PER_ENTRY + fetched.bytes())
                .expireAfter(Expiry.writing((Key key, Fetched fetched) -> fetched.keep()))
                .buildAsync();
    }

    /** No refusal names the index or the list's path, which could single out a citizen. */
    public void requireValid(Pid pid, PidIssuer issuer, String scheme) {
        Optional<Json> status = pid.token().claims().object("status");
        if (status.isEmpty()) {
            requireShortLived(pid.lifetime(skew));
            return;
        }
        Json reference = status.get()
                .object("status_list")
                .orElseThrow(() -> unknown("a status_list in the PID's status", "another mechanism"));
        URI uri = addressIn(reference);
        long index = reference.integer("idx").orElseThrow(() -> unknown("an idx in the PID's status", null));
        switch (statusAt(new Key(issuer, uri), index, scheme)) {
            case 0 -> {}
            case 1 -> throw new Refusal(ErrorCode.PID_REVOKED, "a valid PID", "one that its issuer has revoked");
            case 2 -> throw new Refusal(ErrorCode.PID_SUSPENDED, "a valid PID", "one that its issuer has suspended");
            default -> throw unknown("the status valid", "one that only its issuer defines");
        }
    }

    @Override
    public void close() {
        caller.close();
    }

    /** Without TLS, anyone on the way could answer with a list from before a revocation. */
    static URI addressIn(Json reference) {
        URI uri = reference
                .text("uri")
                .filter(text -> text.length() <= LONGEST_URI)
                .flatMap(WebUrls::parse)
                .orElseThrow(() -> unknown("the web address of a status list", "none, or another kind of address"));
        if (!uri.getScheme().equals("https") && !Addresses.isLoopback(uri)) {
            throw unknown("a status list at an https address", "plain http to " + uri.getHost());
        }
        return uri;
    }

    private static void requireShortLived(Duration lifetime) {
        if (lifetime.compareTo(SHORT_LIVED) > 0) {
            throw unknown("a status in a PID that may live longer than " + SHORT_LIVED.toHours() + " hours", null);
        }
    }

    private int statusAt(Key key, long index, String scheme) {
        CompletableFuture<Fetched> known = fetched(key, scheme);
        StatusList list = known.join().list().get();
        if (!list.holds(index)
                && known.join().at().plus(RETRY).isBefore(skew.clock().instant())) {
            // The list may have grown since, to take in a new PID.
            cache.asMap().remove(key, known);
            list = fetched(key, scheme).join().list().get();
        }
        if (!list.holds(index)) {
            throw unknown("an idx within the status list at " + key.uri().getHost(), "one outside it");
        }
        return list.statusAt(index);
    }

    private CompletableFuture<Fetched> fetched(Key key, String scheme) {
        CompletableFuture<Fetched> known = cache.getIfPresent(key);
        if (known != null && known.isDone()) {
            return known;
        }
        return waiting.waitFor(scheme, () -> {
            CompletableFuture<Fetched> coming = fetchOnce(key);
            coming.join();
            return coming;
        });
    }

    private static <T> T inPlace(String scheme, Supplier<T> fetching) {
        return fetching.get();
    }

    /** The first caller fetches, outside the cache's locks, and the others wait for it. */
    private CompletableFuture<Fetched> fetchOnce(Key key) {
        CompletableFuture<Fetched> mine = new CompletableFuture<>();
        CompletableFuture<Fetched> shared = cache.asMap().putIfAbsent(key, mine);
        return shared == null ? mine.completeAsync(() -> fetch(key), Runnable::run) : shared;
    }

    private Fetched fetch(Key key) {
        try {
            StatusToken token = StatusToken.verify(download(key.uri()), key.uri(), key.issuer(), skew);
            return new Fetched(
                    skew.clock().instant(), token.keep(), token.list().bytes(), token::list);
        } catch (Refusal refusal) {
            return new Fetched(skew.clock().instant(), RETRY, 0, () -> {
                throw unknown("from " + key.uri().getHost() + ": " + refusal.expected(), refusal.actual());
            });
        }
    }

    private String download(URI uri) {
        try {
            Reply reply = caller.get(uri, Map.of("Accept", "application/" + StatusToken.TYPE));
            if (reply.status() != 200) {
                throw unknown("a status list", "HTTP status " + reply.status());
            }
            return reply.body().strip();
        } catch (IOException e) {
            throw unknown("a status list", "none, as " + e.getMessage());
        }
    }

    private static Refusal unknown(String expected, @Nullable String actual) {
        return new Refusal(ErrorCode.PID_STATUS_UNKNOWN, expected, actual);
    }
}
