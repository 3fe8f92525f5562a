package org.ciconia.web.login;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.store.Expiring;
import org.ciconia.web.store.Writes;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lets a step that one browser repeats have the effect of one: it gets the answer that it got the first time. An answer is found
 * and opened by that browser's cookie, so a copy from anywhere else goes on to the checks, which refuse it as a replay.
 */
@Component
public final class TakenSteps implements Expiring {

    /** How long an answer is kept. */
    public enum Stay {
        /** Until the login's next step. The first step's stays until the end, because Back can reach the page that sent it. */
        BRIEF(Duration.ofMinutes(2)),
        /** It ends the login, and outdates the brief ones. It may hold an assertion, so it is not kept for long. */
        LAST(Duration.ofMinutes(2)),
        /** While the citizen reads their values, and may press Back. */
        LASTING(Duration.ofMinutes(10));

        private final Duration lifetime;

        Stay(Duration lifetime) {
            this.lifetime = lifetime;
        }
    }

    private record Kept(JsonNode answer, Map<String, Duration> marks) {}

    private final JdbcClient db;
    private final Writes writes;
    private final JsonMapper json;
    private final Clock clock;
    private final Map<String, CompletableFuture<Boolean>> underWay = new ConcurrentHashMap<>();

    TakenSteps(JdbcClient db, Writes writes, JsonMapper json, Clock clock) {
        this.writes = writes;
        this.db = db;
        this.json = json;
        this.clock = clock;
    }

    /**
     * The second half of a double click waits for the first. If they reach different instances, one is refused and then finds
     * the other's answer.
     *
     * @param taking must store its answer with {@link #keeping}
     */
    public <T> T once(Browser browser, Class<T> type, Supplier<T> taking) {
        return onceIfRefused(
                browser,
                type,
                () -> browser.hasCookie()
                        ? repeat(browser.stepHash(), browser, type).orElseGet(taking)
                        : taking.get());
    }

    /** The same for a step that its checks always refuse the second time. Its first time then needs no look for an answer. */
    public <T> T onceIfRefused(Browser browser, Class<T> type, Supplier<T> taking) {
        if (!browser.hasCookie()) {
            return taking.get();
        }
        String hash = browser.stepHash();
        CompletableFuture<Boolean> own = new CompletableFuture<>();
        Optional.ofNullable(underWay.putIfAbsent(hash, own)).ifPresent(CompletableFuture::join);
        try {
            return taking.get();
        } catch (Refusal refusal) {
            return repeat(hash, browser, type).orElseThrow(() -> refusal);
        } finally {
            underWay.remove(hash, own);
            own.complete(true);
        }
    }

    /**
     * Returns the write that keeps this answer, to run in the step's own transaction.
     *
     * @param login as it was before the step; absent if a request was refused before a login began
     */
    public Runnable keeping(Browser browser, @Nullable Login<?> login, Object answer, Stay stay) {
        String hash = browser.stepHash();
        byte[] sealed =
                browser.sealAsBytes(json.writeValueAsBytes(new Kept(json.valueToTree(answer), browser.marks())));
        String id = login == null ? "" : login.id();
        int position = login == null ? 0 : login.version();
        return () -> {
            if (position > 0) {
                writes.run(
                        "DELETE FROM taken_steps WHERE login = ? AND position >= ? AND NOT lasting",
                        id,
                        stay == Stay.LAST ? 0 : 1);
            }
            writes.run(
                    """
                    INSERT INTO taken_steps (hash, login, position, lasting, expires_at, sealed) VALUES (?, ?, ?, ?, ?, ?)
                    ON CONFLICT (hash) DO UPDATE SET login = excluded.login, position = excluded.position,
                        lasting = excluded.lasting, expires_at = excluded.expires_at, sealed = excluded.sealed""",
                    hash,
                    id,
                    position,
                    stay == Stay.LASTING,
                    clock.instant().plus(stay.lifetime).toEpochMilli(),
                    sealed);
        };
    }

    <T> Optional<T> answer(String hash, Browser browser, Class<T> type) {
        return find(hash, browser).map(kept -> json.treeToValue(kept.answer(), type));
    }

    private <T> Optional<T> repeat(String hash, Browser browser, Class<T> type) {
        Optional<Kept> found = find(hash, browser);
        found.ifPresent(kept -> kept.marks().forEach(browser::setMark));
        return found.map(kept -> json.treeToValue(kept.answer(), type));
    }

    private Optional<Kept> find(String hash, Browser browser) {
        return db.sql("SELECT sealed FROM taken_steps WHERE hash = ? AND expires_at > ?")
                .params(hash, clock.millis())
                .query((row, number) -> row.getBytes(1))
                .optional()
                .flatMap(browser::unsealBytes)
                .map(bytes -> json.readValue(bytes, Kept.class));
    }

    /** The hash of the latest step that is still kept. */
    Optional<String> latestOf(String loginId) {
        return db.sql("SELECT hash FROM taken_steps WHERE login = ? AND expires_at > ? ORDER BY position DESC LIMIT 1")
                .params(loginId, clock.millis())
                .query(String.class)
                .optional();
    }

    @Override
    public void removeExpired() {
        db.sql("DELETE FROM taken_steps WHERE expires_at <= ?")
                .param(clock.millis())
                .update();
    }
}
