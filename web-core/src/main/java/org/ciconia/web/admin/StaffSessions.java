package org.ciconia.web.admin;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.saml.crypto.Crypto;
import org.ciconia.saml.crypto.SecretFiles;
import org.ciconia.web.listen.Secret;
import org.ciconia.web.settings.ListenSettings;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.store.Tickets;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.web.util.WebUtils;

/** Knows administrators by the token, or by the cookie that signing in gave their browser. */
@Component
final class StaffSessions {
    private static final Duration LIFETIME = Duration.ofHours(2);
    private static final String BEARER = "Bearer ";
    private static final String SESSION = "admin";

    private final Tickets tickets;
    private final ServerSettings server;
    private final OidcSettings oidc;
    private final Secret token;

    StaffSessions(Tickets tickets, ServerSettings server, ListenSettings listen, OidcSettings oidc) {
        this.tickets = tickets;
        this.server = server;
        this.oidc = oidc;
        SecretFiles.createIfAbsent(listen.adminToken().toPath());
        this.token = new Secret(listen.adminToken());
    }

    Optional<Staff> behind(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null) {
            return cookie(request, SESSION).flatMap(session -> tickets.find(session, Staff.class));
        }
        // Everyone who holds the token is equal, so this name is only their own word.
        String claimed = Objects.requireNonNullElse(request.getHeader("Ciconia-Actor"), "");
        return Optional.of(new Staff(claimed.matches("[\\w.@-]{1,64}") ? "token (" + claimed + ")" : "token", true, ""))
                .filter(staff -> header.regionMatches(true, 0, BEARER, 0, BEARER.length())
                        && isToken(header.substring(BEARER.length())));
    }

    boolean isToken(String presented) {
        return token.matches(presented.strip());
    }

    void open(String name, boolean admin, HttpServletRequest request, HttpServletResponse response) {
        setCookie(request, response, SESSION, tickets.issue(new Staff(name, admin, Crypto.randomToken()), LIFETIME));
    }

    void close(HttpServletRequest request) {
        cookie(request, SESSION).ifPresent(session -> tickets.take(session, Staff.class));
    }

    Optional<String> cookie(HttpServletRequest request, String purpose) {
        return Optional.ofNullable(WebUtils.getCookie(request, server.name() + "-" + purpose))
                .map(Cookie::getValue);
    }

    void setCookie(HttpServletRequest request, HttpServletResponse response, String purpose, String value) {
        boolean secure =
                request.isSecure() || Objects.toString(oidc.adminUrl(), "").startsWith("https:");
        response.addHeader(
                HttpHeaders.SET_COOKIE,
                ResponseCookie.from(server.name() + "-" + purpose, value)
                        .path("/")
                        .httpOnly(true)
                        .secure(secure)
                        .sameSite("Lax")
                        .build()
                        .toString());
    }
}
