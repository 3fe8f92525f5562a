package org.ciconia.portal.session;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.web.page.Browser;
import org.ciconia.web.settings.ServerSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.context.HttpRequestResponseHolder;
import org.springframework.security.web.context.SecurityContextRepository;
import org.springframework.stereotype.Component;

/** Gives Spring Security the citizen behind the session cookie. */
@Component
public record Sessions(SessionStore store, ServerSettings server) implements SecurityContextRepository {
    private static final String COOKIE = "session";

    public Optional<Session> of(Browser browser) {
        return browser.cookie(COOKIE).flatMap(this::find);
    }

    /** Leads to one citizen's session in one browser, even after a login for another service has replaced that session. */
    public record Handle(String token, String browserSecret, String identifier) {}

    public Optional<Handle> handleOf(Browser browser) {
        return browser.cookie(COOKIE)
                .flatMap(token -> find(token)
                        .map(session -> new Handle(token, browser.secret().orElse(""), session.identifier())));
    }

    public Optional<Session> find(Handle handle) {
        return find(handle.token())
                .or(() -> store.tokenOf(handle.browserSecret()).flatMap(this::find))
                .filter(session -> session.identifier().equals(handle.identifier()));
    }

    private Optional<Session> find(String token) {
        return store.find(token).map(SessionStore.Open::session);
    }

    /** The hash of the current session's token. A login stores it, because the cross-site answer comes without the cookie. */
    public @Nullable String current(Browser browser) {
        return browser.cookie(COOKIE).map(Crypto::sha256Hex).orElse(null);
    }

    /**
     * Returns the token for {@link #resume}. It is always new, so that one planted before the login is worth nothing after it.
     *
     * @param earlier what {@link #current} gave when the login began
     *
     */
    public String open(Session session, @Nullable String earlier, Browser browser) {
        Session joined = browser.cookie(COOKIE)
                .or(() -> browser.secret().flatMap(store::tokenOf))
                .flatMap(store::find)
                .map(replaced -> session.after(replaced.session(), replaced.until()))
                .orElse(session);
        Stream.of(earlier, current(browser)).filter(Objects::nonNull).distinct().forEach(store::close);
        store.closeAllOf(browser);
        return store.open(joined, browser);
    }

    /** A session that has been replaced must not displace the cookie of the newer one. */
    public void resume(String token, Browser browser) {
        store.find(token).ifPresent(open -> browser.setCookie(COOKIE, token));
    }

    /** It also ends the logins that this browser has begun, or a page left open in another tab would sign it in again. */
    public void signOut(Browser browser) {
        Optional.ofNullable(current(browser)).ifPresent(store::close);
        store.closeAllOf(browser);
        browser.clearCookie(COOKIE);
        browser.forget();
    }

    @Override
    @SuppressWarnings(
            "deprecation") // The interface still requires this deprecated method, and Spring's newer method calls it
    // lazily.
    public SecurityContext loadContext(HttpRequestResponseHolder holder) {
        SecurityContext context = new SecurityContextImpl();
        cookieIn(holder.getRequest())
                .flatMap(store::find)
                .map(SessionStore.Open::session)
                .ifPresent(session ->
                        context.setAuthentication(new PreAuthenticatedAuthenticationToken(session, "", List.of())));
        return context;
    }

    @Override
    public void saveContext(SecurityContext context, HttpServletRequest request, HttpServletResponse response) {
        // A session changes only through open and signOut.
    }

    @Override
    public boolean containsContext(HttpServletRequest request) {
        return cookieIn(request).isPresent();
    }

    private Optional<String> cookieIn(HttpServletRequest request) {
        return Browser.cookie(server, request, COOKIE);
    }
}
