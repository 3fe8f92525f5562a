package org.ciconia.web.login;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.store.Expiring;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Lets a step that one browser repeats have the effect of one: it gets the answer that it got the first time. An answer is found
 * and opened by that browser's cookie, so a copy from anywhere else goes on to the checks, which refuse it as a replay.
 */
@Component
public record TakenSteps(JdbcClient db, JsonMapper json, Clock clock) implements Expiring {

    /** Long enough for Back and a reload, and short because an answer may hold an assertion. */
    private static final Duration LIFETIME = Duration.ofMinutes(2);

    /** @param taking must store its answer with {@link #keeping} */
    public <T> T once(Browser browser, Class<T> type, Supplier<T> taking) {
        return earlier(browser, type).orElseGet(() -> {
            try {
                return taking.get();
            } catch (Refusal refusal) {
                // The other half of a double click may have won in the meantime.
                return earlier(browser, type).orElseThrow(() -> refusal);
            }
        });
    }

    /**
     * Returns the write that keeps this answer, to run in the step's own transaction. It outdates the login's earlier answers,
     * but the first stays until the end, because Back can reach the page that sent the request.
     *
     * @param login as it was before the step; absent if a request was refused before a login began
     */
    public Runnable keeping(Browser browser, @Nullable Login<?> login, Object answer, boolean last) {
        String hash = browser.stepHash();
        String sealed = browser.seal(json.writeValueAsBytes(answer));
        String id = login == null ? "" : login.id();
        int position = login == null ? 0 : login.version();
        return () -> {
            if (position > 0) {
                db.sql("DELETE FROM taken_steps WHERE login = ? AND position >= ?")
                        .params(id, last ? 0 : 1)
                        .update();
            }
            db.sql("""
                    INSERT INTO taken_steps (hash, login, position, sealed, expires_at) VALUES (?, ?, ?, ?, ?)
                    ON CONFLICT (hash) DO UPDATE SET sealed = excluded.sealed, expires_at = excluded.expires_at""")
                    .params(
                            hash,
                            id,
                            position,
                            sealed,
                            clock.instant().plus(LIFETIME).toEpochMilli())
                    .update();
        };
    }

    <T> Optional<T> answer(String hash, Browser browser, Class<T> type) {
        return db.sql("SELECT sealed FROM taken_steps WHERE hash = ? AND expires_at > ?")
                .params(hash, clock.millis())
                .query(String.class)
                .optional()
                .flatMap(browser::unseal)
                .map(bytes -> json.readValue(bytes, type));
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

    private <T> Optional<T> earlier(Browser browser, Class<T> type) {
        return browser.hasCookie() ? answer(browser.stepHash(), browser, type) : Optional.empty();
    }
}
