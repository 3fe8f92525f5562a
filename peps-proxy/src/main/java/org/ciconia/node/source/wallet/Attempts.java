package org.ciconia.node.source.wallet;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.store.Tickets;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Keeps attempts and their answers where every instance finds them. An attempt is sealed under the secret in its URLs, and an answer
 * under its response code, so the database alone holds no key and no value.
 */
@Component
record Attempts(Tickets tickets, ReplayCache replays, Limits limits, JsonMapper json, Clock clock) {
    /** For this long, a wallet that comes late can still be told why it is refused. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    record OpenWalletAttempt(String sealed) {}

    /** @param error absent if the answer was accepted, and then the reference is empty */
    record ClosedWalletAttempt(@Nullable ErrorCode error, String reference) {}

    record WalletAnswer(String sealed) {}

    void open(AttemptKey key, Attempt attempt) {
        tickets.put(
                key.id(),
                new OpenWalletAttempt(seal(key.secret(), attempt)),
                Duration.between(clock.instant(), attempt.until()).plus(GRACE));
    }

    Optional<Attempt> findOpen(AttemptKey key) {
        return tickets.find(key.id(), OpenWalletAttempt.class)
                .flatMap(found -> unseal(key.secret(), found.sealed(), Attempt.class));
    }

    Optional<ClosedWalletAttempt> findClosed(String id) {
        return tickets.find(id, ClosedWalletAttempt.class);
    }

    /**
     * Deletes the attempt with its key. Of several callers at once, all but one are refused.
     *
     * @param refusal absent if the answer was accepted
     */
    void close(String id, @Nullable Refusal refusal) {
        if (!replays.add(
                ClosedWalletAttempt.class.getSimpleName(), id, clock.instant().plus(limits.loginLifetime()))) {
            throw usedUp();
        }
        tickets.take(id, OpenWalletAttempt.class);
        tickets.put(
                id,
                refusal == null
                        ? new ClosedWalletAttempt(null, "")
                        : new ClosedWalletAttempt(refusal.error().disclosed(), refusal.reference()),
                limits.loginLifetime());
    }

    /** For one that a new attempt replaces. */
    void drop(String id) {
        tickets.take(id, OpenWalletAttempt.class);
    }

    void keep(String code, Answer answer) {
        tickets.put(code, new WalletAnswer(seal(code, answer)), limits.messageLifetime());
    }

    Optional<Answer> findAnswer(String code) {
        return tickets.find(code, WalletAnswer.class).flatMap(found -> unseal(code, found.sealed(), Answer.class));
    }

    void dropAnswer(String code) {
        tickets.take(code, WalletAnswer.class);
    }

    static Refusal late() {
        return new Refusal(ErrorCode.MESSAGE_EXPIRED, "a wallet's answer while its request was open", "none in time");
    }

    static Refusal usedUp() {
        return new Refusal(ErrorCode.MESSAGE_REPLAYED, "a request that is still open", "one that has been closed");
    }

    private String seal(String secret, Object value) {
        return Crypto.seal(secret, json.writeValueAsBytes(value));
    }

    private <T> Optional<T> unseal(String secret, String sealed, Class<T> type) {
        return Crypto.unseal(secret, sealed).map(bytes -> json.readValue(bytes, type));
    }
}
