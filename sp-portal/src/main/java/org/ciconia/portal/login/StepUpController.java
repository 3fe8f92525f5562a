package org.ciconia.portal.login;

import java.util.Optional;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.service.PortalService;
import org.ciconia.portal.session.Session;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Says why a citizen who is signed in must sign in again. */
@Controller
record StepUpController(Catalogue catalogue, Pages pages) {

    static final String PATH = "/step-up";

    /** In the link to {@code /login}, it says that the citizen has read why. */
    static final String EXPLAINED = "again";

    /** After Back, the session may be enough by now, or gone. The service's own page then knows what to do. */
    @GetMapping(PATH)
    ResponseEntity<String> explain(
            @AuthenticationPrincipal @Nullable Session session, CsrfToken csrf, Browser browser) {
        String next = browser.field("next");
        PortalService offer = catalogue.at(next).orElse(null);
        if (offer == null || session == null || offer.view(session).isPresent()) {
            return pages.goTo(offer == null ? "/" : next);
        }
        return pages.show(new StepUpPage(
                Optional.of(browser.pathWithout(Pages.LANGUAGE)),
                offer,
                session.level(),
                offer.lacking(session),
                csrf.getToken()));
    }

    @PostMapping(PATH)
    ResponseEntity<String> goOn(Browser browser) {
        return pages.goTo(LoginController.withFlag(EXPLAINED, browser));
    }
}
