package org.ciconia.portal.session;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.web.login.Cookies;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.context.HttpRequestResponseHolder;
import org.springframework.security.web.context.SecurityContextRepository;
import org.springframework.stereotype.Component;

/** Gives Spring Security the citizen behind the session cookie. */
@Component
public record Sessions(SessionStore store, Cookies cookies) implements SecurityContextRepository {
    private static final String COOKIE = "session";

    /** Names the browser's session without opening it. The answer to a login comes from another site, and so without the cookie. */
    public @Nullable String current(HttpServletRequest request) {
        return cookies.read(request, COOKIE).map(Crypto::sha256Hex).orElse(null);
    }

    /**
     * Always a new token, so that one planted before the login is worth nothing after it.
     *
     * @param earlier what {@link #current} gave when the login began
     */
    public void signIn(
            Session session, @Nullable String earlier, HttpServletRequest request, HttpServletResponse response) {
        Stream.of(earlier, current(request)).filter(Objects::nonNull).distinct().forEach(store::close);
        cookies.writeSameSite(response, COOKIE, store.open(session));
    }

    void signOut(HttpServletRequest request, HttpServletResponse response) {
        Optional.ofNullable(current(request)).ifPresent(store::close);
        cookies.clear(response, COOKIE);
    }

    @Override
    @SuppressWarnings("deprecation") // The interface still demands it; its replacement calls it lazily.
    public SecurityContext loadContext(HttpRequestResponseHolder holder) {
        SecurityContext context = new SecurityContextImpl();
        cookies.read(holder.getRequest(), COOKIE)
                .flatMap(store::find)
                .ifPresent(session ->
                        context.setAuthentication(new PreAuthenticatedAuthenticationToken(session, "", List.of())));
        return context;
    }

    @Override
    public void saveContext(SecurityContext context, HttpServletRequest request, HttpServletResponse response) {
        // A session changes only through signIn and signOut.
    }

    @Override
    public boolean containsContext(HttpServletRequest request) {
        return cookies.read(request, COOKIE).isPresent();
    }
}
