package org.ciconia.web.login;

import org.ciconia.saml.crypto.Crypto;

/**
 * One login in progress.
 *
 * @param handle random and secret; forms carry it, which also makes it their CSRF token
 * @param version 0 until stored, then one more at each step
 */
public record Login<S>(String handle, int version, String browserHash, S state) {
    public static <S> Login<S> begin(Browser browser, S state) {
        return new Login<>(Crypto.randomToken(), 0, browser.recognise(), state);
    }

    public Login<S> with(S changed) {
        return new Login<>(handle, version, browserHash, changed);
    }
}
