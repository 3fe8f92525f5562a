package org.ciconia.portal.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.ciconia.portal.session.Session;
import org.ciconia.portal.session.Sessions;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Signing out. The form's token outlives each session, so that the button in an older tab works too. */
@Controller
record SignOutController(Sessions sessions, Pages pages) {

    static final String PATH = "/logout";

    /** Without the token, the request may be another site's. The citizen is then told the truth, and offered a new button. */
    @PostMapping(PATH)
    ResponseEntity<String> signOut(
            @AuthenticationPrincipal @Nullable Session session, CsrfToken csrf, Browser browser) {
        if (!MessageDigest.isEqual(
                csrf.getToken().getBytes(UTF_8),
                browser.field(csrf.getParameterName()).getBytes(UTF_8))) {
            return pages.show(HttpStatus.FORBIDDEN, new SignedOutPage(session == null ? null : csrf.getToken()));
        }
        sessions.signOut(browser);
        return pages.goTo(SignedOutPage.PATH);
    }

    /** An application links here, because it cannot know the form's token. */
    @GetMapping({PATH, SignedOutPage.PATH})
    ResponseEntity<String> signedOut(@AuthenticationPrincipal @Nullable Session session, CsrfToken csrf) {
        return pages.show(new SignedOutPage(session == null ? null : csrf.getToken()));
    }
}
