package org.ciconia.registry.signin;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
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
    private static final Duration GRACE = Duration.ofDays(1);
    private static final Pattern PARTY_FORM = Pattern.compile("/new/[a-z]+(/[a-z]+)?|/parties/[a-z0-9-]+/edit");
    /** A path of this server. Browsers read a second slash, or a backslash, as the start of another host. */
    private static final Pattern OWN_PAGE = Pattern.compile("/(?!/)[\\w/?&=%.+~*-]{0,1000}");

    private static final String NEXT = "admin-next";
    private static final String SESSION = "admin";
    private static final String ATTEMPT = "admin-attempt";

    /** It outlives the session, so that a form which was open all the while can still be kept as a draft. */
    record PastSession(Staff staff) {}

    @Override
    public Optional<Staff> of(HttpServletRequest request) {
        return cookie(request, SESSION)
                .flatMap(session -> tickets.find(session, Staff.class))
                .filter(this::isUnrevoked);
    }

    @Override
    public Optional<Staff> lapsed(HttpServletRequest request) {
        return cookie(request, SESSION)
                .filter(session -> request.getMethod().equals("POST")
                        && (PARTY_FORM.matcher(request.getRequestURI()).matches()
                                || request.getRequestURI().equals(AdminPort.SIGN_OUT)))
                .flatMap(session -> tickets.find(session, PastSession.class))
                .map(PastSession::staff)
                .filter(this::isUnrevoked);
    }

    @PostMapping(AdminPort.SIGN_IN)
    ResponseEntity<String> byToken(Browser browser) {
        Staff staff = tokens.authenticate(browser.field("token"))
                .orElseThrow(() -> new InvalidInput("sign-in-failed", "That is not this server's admin token."));
        return open(staff, browser, browser.field("next"));
    }

    @GetMapping(AdminPort.SIGN_IN_BY_OIDC)
    ResponseEntity<String> begin(Browser browser) {
        String secret = Crypto.randomToken();
        setCookie(browser, ATTEMPT, secret);
        setCookie(browser, NEXT, ownPage(browser.field("next")));
        return Pages.redirect(oidc.begin(secret));
    }

    @GetMapping(AdminPort.OIDC_CALLBACK)
    ResponseEntity<String> finish(Browser browser) {
        String secret = cookie(browser.request(), ATTEMPT).orElse(null);
        return open(
                oidc.finish(secret, browser::field),
                browser,
                cookie(browser.request(), NEXT).orElse(""));
    }

    @PostMapping(AdminPort.SIGN_OUT)
    ResponseEntity<String> signOut(HttpServletRequest request) {
        end(request);
        return Pages.redirect("/");
    }

    private ResponseEntity<String> open(Staff staff, Browser browser, String next) {
        String role = staff.admin() ? ", as an admin" : ", as a viewer";
        audit.ifPresent(log -> log.record("admin-sign-in", "", staff.name() + role));
        // The same person's forms in other tabs stay good.
        String formToken = end(browser.request())
                .filter(past -> past.name().equals(staff.name()) && Objects.equals(past.tokenHash(), staff.tokenHash()))
                .map(Staff::formToken)
                .orElseGet(Crypto::randomToken);
        Staff withFormToken = new Staff(staff.name(), staff.admin(), formToken, staff.tokenHash());
        String session = tickets.issue(withFormToken, LIFETIME);
        tickets.put(session, new PastSession(withFormToken), LIFETIME.plus(GRACE));
        setCookie(browser, SESSION, session);
        return Pages.redirect(ownPage(next));
    }

    /** Ends this browser's session, and returns whose it was. */
    private Optional<Staff> end(HttpServletRequest request) {
        return cookie(request, SESSION).flatMap(session -> {
            tickets.take(session, Staff.class);
            return tickets.take(session, PastSession.class).map(PastSession::staff);
        });
    }

    /** A session that was opened with a token ends when that token is revoked. */
    private boolean isUnrevoked(Staff staff) {
        return staff.tokenHash() == null || tokens.holderOf(staff.tokenHash()).isPresent();
    }

    private static String ownPage(String next) {
        return OWN_PAGE.matcher(next).matches() ? next : "/";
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
