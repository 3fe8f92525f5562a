package org.ciconia.registry.signin;

import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.web.admin.AdminPort;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.admin.Tokens;
import org.ciconia.web.page.Browser;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.store.Tickets;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.stereotype.Component;
import org.springframework.web.util.WebUtils;

/** The console's sessions. They are kept in the database, so that any instance knows them. */
@Component
record ConsoleSessions(Tickets tickets, Tokens tokens, ServerSettings server, OidcSettings oidc)
        implements AdminPort.Sessions {
    private static final Duration LIFETIME = Duration.ofHours(2);
    private static final String SESSION = "admin";

    /** A session that was opened with a token ends when that token is revoked. */
    @Override
    public Optional<Staff> of(HttpServletRequest request) {
        return cookie(request, SESSION)
                .flatMap(session -> tickets.find(session, Staff.class))
                .filter(staff -> staff.tokenHash() == null
                        || tokens.holderOf(staff.tokenHash()).isPresent());
    }

    void open(Staff staff, Browser browser) {
        Staff withFormToken = new Staff(staff.name(), staff.admin(), Crypto.randomToken(), staff.tokenHash());
        setCookie(browser, SESSION, tickets.issue(withFormToken, LIFETIME));
    }

    void close(HttpServletRequest request) {
        cookie(request, SESSION).ifPresent(session -> tickets.take(session, Staff.class));
    }

    Optional<String> cookie(HttpServletRequest request, String purpose) {
        return Optional.ofNullable(WebUtils.getCookie(request, server.name() + "-" + purpose))
                .map(Cookie::getValue);
    }

    /** The admin port may have TLS or lack it whatever the citizens' port has. */
    void setCookie(Browser browser, String purpose, String value) {
        boolean secure = browser.request().isSecure()
                || Objects.toString(oidc.adminUrl(), "").startsWith("https:");
        var cookie = Browser.protect(server, ResponseCookie.from(server.name() + "-" + purpose, value));
        browser.response()
                .addHeader(HttpHeaders.SET_COOKIE, cookie.secure(secure).build().toString());
    }
}
