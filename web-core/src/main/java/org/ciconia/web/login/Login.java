package org.ciconia.web.login;

import java.util.Objects;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.web.admission.Client;
import org.slf4j.MDC;

/**
 * One login in progress.
 *
 * @param handle random and secret; forms carry it, which also makes it their CSRF token
 * @param version 0 until stored, then one more at each step
 * @param clientGroup of the client that began it. It decides only who loses when room runs out.
 */
public record Login<S>(String handle, int version, String browserHash, int clientGroup, S state) {
    public static final String LOG_KEY = "login";

    public static <S> Login<S> begin(Browser browser, S state) {
        return new Login<>(
                        Crypto.randomToken(),
                        0,
                        browser.recognise(),
                        Client.of(browser.request()).group(),
                        state)
                .named();
    }

    /** That of the login which this thread is serving; empty if there is none. */
    public static String currentId() {
        return Objects.requireNonNullElse(MDC.get(LOG_KEY), "");
    }

    /** Puts its id, which gives nothing of the handle away, on every log line of this request. */
    Login<S> named() {
        MDC.put(LOG_KEY, Crypto.sha256Hex(handle).substring(0, 16));
        return this;
    }

    public Login<S> with(S changed) {
        return new Login<>(handle, version, browserHash, clientGroup, changed);
    }
}
