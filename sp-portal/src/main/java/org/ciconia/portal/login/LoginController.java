package org.ciconia.portal.login;

import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.portal.service.Catalogue;
import org.ciconia.portal.session.Session;
import org.ciconia.portal.session.Sessions;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.web.admission.Admission;
import org.ciconia.web.login.TakenSteps;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Direct;
import org.ciconia.web.page.Pages;
import org.ciconia.web.page.ProblemPage;
import org.ciconia.web.page.WayBack;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Translates between HTTP and the {@link PortalFlow}. */
@Controller
record LoginController(
        PortalFlow flow,
        Catalogue catalogue,
        Sessions sessions,
        TakenSteps taken,
        Admission admission,

        WayBack wayBack,
        MetadataWriter metadata,
        HttpBindings bindings,
        Pages pages) {

    @GetMapping("/login")
    ResponseEntity<String> begin(@AuthenticationPrincipal @Nullable Session session, Browser browser) {
        if (!browser.hasCookie()) {
            return checkCookies(browser);
        }
        boolean barred = session != null
                && catalogue
                        .at(browser.field("next"))
                        .filter(offer -> offer.view(session).isEmpty())
                        .isPresent();
        if (barred && browser.hint(StepUpController.EXPLAINED).isEmpty()) {
            return pages.goTo(StepUpController.PATH + "?" + browser.request().getQueryString());
        }
        admission.admit(browser.request());
        return pages.send(flow.begin(browser.field("next"), browser.field("country"), browser));
    }

    /** A login cannot finish without the cookie. A client that does not return it, such as a crawler, is refused here. */
    private ResponseEntity<String> checkCookies(Browser browser) {
        if (browser.hint(Browser.COOKIE_SET).isPresent()) {
            throw new Refusal(ErrorCode.COOKIE_MISSING, "the cookie that was just set", null);
        }
        browser.recognise();
        return pages.goTo(withFlag(Browser.COOKIE_SET, browser));
    }

    static String withFlag(String flag, Browser browser) {
        String query = browser.request().getQueryString();
        return "/login?" + flag + "=1" + (query == null ? "" : "&" + query);
    }

    @Direct
    @PostMapping(Endpoints.CONSUMER)
    ResponseEntity<String> receive(Browser browser) {
        PortalFlow.Outcome outcome = taken.onceIfRefused(
                browser,
                PortalFlow.Outcome.class,
                () -> flow.receive(bindings.readPost(browser.request().getParameterMap()), browser));
        Optional.ofNullable(outcome.session()).ifPresent(token -> sessions.resume(token, browser));
        PortalFlow.Failure failure = outcome.failure();
        return failure == null
                ? pages.goTo(outcome.link())
                : pages.show(
                        HttpStatus.FORBIDDEN,
                        ProblemPage.of(
                                failure.error(),
                                failure.reference(),
                                outcome.link(),
                                failure.held(),
                                wayBack,
                                browser));
    }

    @GetMapping(Endpoints.SP_METADATA)
    ResponseEntity<byte[]> spMetadata() {
        return Pages.metadata(metadata.sp());
    }
}
