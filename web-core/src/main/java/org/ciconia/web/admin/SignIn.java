package org.ciconia.web.admin;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.registry.Rejection;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Gives a browser a session on the admin port. */
@Controller
@AdminRoutes
record SignIn(StaffSessions sessions, Oidc oidc, OidcSettings settings) {
    static final String BY_TOKEN = "/sign-in";
    static final String BY_OIDC = "/sign-in/oidc";
    static final String CALLBACK = "/sign-in/oidc/callback";
    static final String OUT = "/sign-out";
    private static final String ATTEMPT = "admin-attempt";

    @PostMapping(BY_TOKEN)
    ResponseEntity<String> byToken(HttpServletRequest request, HttpServletResponse response) {
        sessions.open(
                sessions.holderOf(Browser.field(request, "token"))
                        .orElseThrow(() -> new Rejection(
                                HttpStatus.UNAUTHORIZED, "sign-in-failed", "That is not this server's admin token.")),
                request,
                response);
        return Pages.redirect("/");
    }

    @GetMapping(BY_OIDC)
    ResponseEntity<String> begin(HttpServletRequest request, HttpServletResponse response) {
        String secret = Crypto.randomToken();
        sessions.setCookie(request, response, ATTEMPT, secret);
        return Pages.redirect(oidc.begin(Oidc.Attempt.from(secret)).toString());
    }

    @GetMapping(CALLBACK)
    ResponseEntity<String> finish(HttpServletRequest request, HttpServletResponse response) {
        Oidc.Attempt attempt = sessions.cookie(request, ATTEMPT)
                .map(Oidc.Attempt::from)
                .filter(ours -> ours.state().equals(Browser.field(request, "state")))
                .orElseThrow(() -> Oidc.failed("it did not begin in this browser at " + settings.adminUrl()));
        if (Browser.field(request, "code").isBlank()) {
            throw Oidc.failed(Browser.field(request, "error"));
        }
        Oidc.Person person = oidc.finish(attempt, Browser.field(request, "code"));
        boolean admin = person.roles().contains(settings.adminRole());
        if (!admin && !person.roles().contains(settings.viewerRole())) {
            throw Oidc.failed("you have neither the role " + settings.adminRole() + " nor " + settings.viewerRole());
        }
        sessions.open(new Staff(Refusal.oneLine(person.name()), admin, "", null), request, response);
        return Pages.redirect("/");
    }

    @PostMapping(OUT)
    ResponseEntity<String> signOut(HttpServletRequest request) {
        sessions.close(request);
        return Pages.redirect("/");
    }
}
