package org.ciconia.registry.signin;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.admin.AdminPort;
import org.ciconia.web.admin.AdminRoutes;
import org.ciconia.web.admin.AuditLog;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.admin.Tokens;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.store.Tickets;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.util.WebUtils;

/** Signs a browser in to the console, with a token or through OpenID Connect. Sessions are in the database, so any instance knows them. */
@Controller
@AdminRoutes
record ConsoleSessions(Tickets tickets, Tokens tokens, OidcClient oidc, ServerSettings server, Optional<AuditLog> audit)
        implements AdminPort.Sessions {
    private static final Duration LIFETIME = Duration.ofHours(2);
    private static final String SESSION = "admin";
    private static final String ATTEMPT = "admin-attempt";

    /** A session that was opened with a token ends when that token is revoked. */
    @Override
    public Optional<Staff> of(HttpServletRequest request) {
        return cookie(request, SESSION)
                .flatMap(session -> tickets.find(session, Staff.class))
                .filter(staff -> staff.tokenHash() == null
                        || tokens.holderOf(staff.tokenHash()).isPresent());
    }

    @PostMapping(AdminPort.SIGN_IN)
    ResponseEntity<String> byToken(Browser browser) {
        Staff staff = tokens.authenticate(browser.field("token"))
                .orElseThrow(() -> new InvalidInput("sign-in-failed", "That is not this server's admin token."));
        return open(staff, browser);
    }

    @GetMapping(AdminPort.SIGN_IN_BY_OIDC)
    ResponseEntity<String> begin(Browser browser) {
        String secret = Crypto.randomToken();
        setCookie(browser, ATTEMPT, secret);
        return Pages.redirect(oidc.begin(secret));
    }

    @GetMapping(AdminPort.OIDC_CALLBACK)
    ResponseEntity<String> finish(Browser browser) {
        String secret = cookie(browser.request(), ATTEMPT).orElse(null);
        return open(oidc.finish(secret, browser::field), browser);
    }

    @PostMapping(AdminPort.SIGN_OUT)
    ResponseEntity<String> signOut(HttpServletRequest request) {
        cookie(request, SESSION).ifPresent(session -> tickets.take(session, Staff.class));
        return Pages.redirect("/");
    }

    private ResponseEntity<String> open(Staff staff, Browser browser) {
        String role = staff.admin() ? ", as an admin" : ", as a viewer";
        audit.ifPresent(log -> log.record("admin-sign-in", "", staff.name() + role));
        Staff withFormToken = new Staff(staff.name(), staff.admin(), Crypto.randomToken(), staff.tokenHash());
        setCookie(browser, SESSION, tickets.issue(withFormToken, LIFETIME));
        return Pages.redirect("/");
    }

    private Optional<String> cookie(HttpServletRequest request, String purpose) {
        return Optional.ofNullable(WebUtils.getCookie(request, server.name() + "-" + purpose))
                .map(Cookie::getValue);
    }

    /** The cookie is marked secure if the admin port has TLS, whether or not the citizens' port has. */
    private void setCookie(Browser browser, String purpose, String value) {
        boolean secure = browser.request().isSecure()
                || Objects.toString(oidc.settings().adminUrl(), "").startsWith("https:");
        var cookie = Browser.protect(server, ResponseCookie.from(server.name() + "-" + purpose, value));
        browser.response()
                .addHeader(HttpHeaders.SET_COOKIE, cookie.secure(secure).build().toString());
    }
}
