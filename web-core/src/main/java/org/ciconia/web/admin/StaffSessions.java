package org.ciconia.web.admin;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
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
    private final Tokens tokens;
    private final Optional<AuditLog> audit;

    StaffSessions(Tickets tickets, ServerSettings server, Tokens tokens, Optional<AuditLog> audit, OidcSettings oidc) {
        this.tickets = tickets;
        this.server = server;
        this.oidc = oidc;
        this.tokens = tokens;
        this.audit = audit;
    }

    Optional<Staff> behind(HttpServletRequest request) {
        if (request.getHeader(HttpHeaders.AUTHORIZATION) != null) {
            return bearerIn(request).flatMap(this::holderOf);
        }
        return cookie(request, SESSION)
                .flatMap(session -> tickets.find(session, Staff.class))
                .filter(staff -> staff.tokenHash() == null
                        || tokens.holderOf(staff.tokenHash()).isPresent());
    }

    boolean hasMetricsToken(HttpServletRequest request) {
        return bearerIn(request).filter(tokens::readsMetrics).isPresent();
    }

    Optional<Staff> holderOf(String token) {
        String hash = Crypto.sha256Hex(token.strip());
        return tokens.holderOf(hash).map(name -> new Staff(name, true, "", hash));
    }

    void open(Staff staff, HttpServletRequest request, HttpServletResponse response) {
        audit.ifPresent(log ->
                log.record("admin-sign-in", "", staff.name() + (staff.admin() ? ", as an admin" : ", as a viewer")));
        setCookie(
                request,
                response,
                SESSION,
                tickets.issue(
                        new Staff(staff.name(), staff.admin(), Crypto.randomToken(), staff.tokenHash()), LIFETIME));
    }

    private static Optional<String> bearerIn(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(header -> header.substring(BEARER.length()).strip());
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
