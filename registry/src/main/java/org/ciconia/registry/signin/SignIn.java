package org.ciconia.registry.signin;

import jakarta.servlet.http.HttpServletRequest;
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
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Gives a browser a session on the admin port, for a token or through OpenID Connect. */
@Controller
@AdminRoutes
record SignIn(ConsoleSessions sessions, Tokens tokens, OidcClient oidc, Optional<AuditLog> audit) {
    private static final String ATTEMPT = "admin-attempt";

    @PostMapping(AdminPort.SIGN_IN)
    ResponseEntity<String> byToken(Browser browser) {
        Staff staff = tokens.authenticate(browser.field("token"))
                .orElseThrow(() -> new InvalidInput("sign-in-failed", "That is not this server's admin token."));
        return open(staff, browser);
    }

    @GetMapping(AdminPort.SIGN_IN_BY_OIDC)
    ResponseEntity<String> begin(Browser browser) {
        String secret = Crypto.randomToken();
        sessions.setCookie(browser, ATTEMPT, secret);
        return Pages.redirect(oidc.begin(secret));
    }

    @GetMapping(AdminPort.OIDC_CALLBACK)
    ResponseEntity<String> finish(Browser browser) {
        String secret = sessions.cookie(browser.request(), ATTEMPT).orElse(null);
        return open(oidc.finish(secret, browser::field), browser);
    }

    @PostMapping(AdminPort.SIGN_OUT)
    ResponseEntity<String> signOut(HttpServletRequest request) {
        sessions.close(request);
        return Pages.redirect("/");
    }

    private ResponseEntity<String> open(Staff staff, Browser browser) {
        audit.ifPresent(log ->
                log.record("admin-sign-in", "", staff.name() + (staff.admin() ? ", as an admin" : ", as a viewer")));
        sessions.open(staff, browser);
        return Pages.redirect("/");
    }
}
