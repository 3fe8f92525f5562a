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

    /**
     * Where a response code leads. It outlasts the answer, so a code that is late or used up still finds the wallet's page.
     *
     * @param owner the login's handle, or the name of a test login
     */
    record WalletReturn(String attempt, String owner, boolean test) {}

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
        noteOutcome(id, refusal);
    }

    /** For one that its login no longer awaits. */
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

    /** Deletes an answer that nobody has collected, and leaves the reason for the wallet's page. */
    void rejectAnswer(String code, String id, Refusal refusal) {
        tickets.take(code, WalletAnswer.class).ifPresent(taken -> noteOutcome(id, refusal));
    }

    void keepReturn(String code, WalletReturn way) {
        tickets.put(code, way, limits.loginLifetime());
    }

    Optional<WalletReturn> findReturn(String code) {
        return tickets.find(code, WalletReturn.class);
    }

    static Refusal late() {
        return new Refusal(ErrorCode.MESSAGE_EXPIRED, "a wallet's answer while its request was open", "none in time");
    }

    static Refusal usedUp() {
        return new Refusal(ErrorCode.MESSAGE_REPLAYED, "a request that is still open", "one that has been closed");
    }

    private void noteOutcome(String id, @Nullable Refusal refusal) {
        tickets.put(
                id,
                refusal == null
                        ? new ClosedWalletAttempt(null, "")
                        : new ClosedWalletAttempt(refusal.error().disclosed(), refusal.reference()),
                limits.loginLifetime());
    }

    private String seal(String secret, Object value) {
        return Crypto.seal(secret, json.writeValueAsBytes(value));
    }

    private <T> Optional<T> unseal(String secret, String sealed, Class<T> type) {
        return Crypto.unseal(secret, sealed).map(bytes -> json.readValue(bytes, type));
    }
}
