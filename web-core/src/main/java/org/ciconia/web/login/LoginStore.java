package org.ciconia.web.login;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.admission.Client;
import org.ciconia.web.page.Browser;
import org.ciconia.web.store.Expiring;
import org.ciconia.web.store.Writes;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

/** Logins in progress. Each step is a compare-and-set, so of two requests for the same step only one goes on. */
public final class LoginStore<S> implements Expiring {
    private final JdbcClient db;
    private final Writes writes;
    private final JsonMapper json;
    private final Clock clock;
    private final Duration lifetime;
    private final Class<S> stateType;

    public LoginStore(
            JdbcClient db, Writes writes, JsonMapper json, Clock clock, Duration lifetime, Class<S> stateType) {
        this.writes = writes;
        this.db = db;
        this.json = json;
        this.clock = clock;
        this.lifetime = lifetime;
        this.stateType = stateType;
    }

    /** The login that a form belongs to. */
    public Login<S> ofForm(String handle, Browser browser) {
        Login<S> login = find("handle", handle)
                .orElseThrow(
                        () -> new Refusal(ErrorCode.LOGIN_UNKNOWN, "a login in progress", "a finished or expired one"));
        return requireOwn(login, browser);
    }

    /** The login that waits for an answer to this request of ours. */
    public Optional<Login<S>> awaiting(String requestId, Browser browser) {
        return find("awaited", requestId).map(login -> requireOwn(login, browser));
    }

    /** The same for a party that calls us itself. The caller must have proof that the request is that party's. */
    public Optional<Login<S>> awaitingInAnyBrowser(String requestId) {
        return find("awaited", requestId);
    }

    /** The ID of the request of ours to which this login awaits an answer. */
    public Optional<String> awaitedBy(Login<S> login) {
        return db.sql("SELECT awaited FROM logins WHERE handle = ? AND awaited IS NOT NULL")
                .param(login.handle())
                .query(String.class)
                .optional();
    }

    /** Stores the next step, at which the citizen is to send a form. */
    public void save(Login<S> login) {
        save(login, null);
    }

    /** Stores the next step, at which another party is to answer a request of ours. */
    public void save(Login<S> login, @Nullable String awaitedRequestId) {
        String state = json.writeValueAsString(login.state());
        if (login.version() == 0) {
            writes.run(
                    "INSERT INTO logins (handle, version, browser_hash, client_group, awaited, state, expires_at) VALUES (?, 1, ?, ?, ?, ?, ?)",
                    login.handle(),
                    login.browserHash(),
                    login.clientGroup(),
                    awaitedRequestId,
                    state,
                    clock.instant().plus(lifetime).toEpochMilli());
            return;
        }
        writes.require(
                LoginStore::lostRace,
                "UPDATE logins SET version = version + 1, awaited = ?, state = ? WHERE handle = ? AND version = ?",
                awaitedRequestId,
                state,
                login.handle(),
                login.version());
    }

    public void finish(Login<S> login) {
        if (login.version() > 0) {
            writes.require(
                    LoginStore::lostRace,
                    "DELETE FROM logins WHERE handle = ? AND version = ?",
                    login.handle(),
                    login.version());
        }
    }

    @Override
    public void removeExpired() {
        db.sql("DELETE FROM logins WHERE expires_at <= ?").param(clock.millis()).update();
    }

    private Optional<Login<S>> find(String column, String value) {
        return db.sql("SELECT handle, version, browser_hash, client_group, state FROM logins WHERE " + column
                        + " = ? AND expires_at > ?")
                .params(value, clock.millis())
                .query((row, number) -> new Login<>(
                        row.getString("handle"),
                        row.getInt("version"),
                        row.getString("browser_hash"),
                        row.getInt("client_group"),
                        json.readValue(row.getString("state"), stateType)))
                .optional()
                .map(LoginStore::logged);
    }

    private static <S> Login<S> requireOwn(Login<S> login, Browser browser) {
        try {
            browser.requireIs(login.browserHash());
            return login;
        } catch (Refusal refusal) {
            throw refusal.about(login.id(), "", "");
        }
    }

    /** Puts the login's id on every log line of this request. */
    private static <S> Login<S> logged(Login<S> login) {
        MDC.put("login", login.id());
        return login;
    }

    private static Refusal lostRace() {
        return new Refusal(ErrorCode.LOGIN_UNKNOWN, "a login at this step", "one that another request has moved on");
    }

    /**
     * One login in progress.
     *
     * @param handle random and secret. Forms carry it, which also makes it their CSRF token.
     * @param version 0 until it is stored, then one more at each step
     * @param clientGroup of the client that began it. It decides only who loses when room runs out.
     */
    public record Login<S>(String handle, int version, String browserHash, int clientGroup, S state) {
        public static <S> Login<S> begin(Browser browser, S state) {
            return logged(new Login<>(
                    Crypto.randomToken(),
                    0,
                    browser.recognise(),
                    Client.of(browser.request()).group(),
                    state));
        }

        /** The name of the login in the log and the audit trail. It reveals nothing about the handle. */
        public String id() {
            return idOf(handle);
        }

        static String idOf(String handle) {
            return Crypto.sha256Hex(handle).substring(0, 16);
        }

        public Login<S> with(S changed) {
            return new Login<>(handle, version, browserHash, clientGroup, changed);
        }
    }
}
