package org.ciconia.portal.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.ciconia.portal.session.Session;
import org.ciconia.portal.session.Sessions;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataWriter;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.admission.Admission;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Cookies;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.page.Pages;
import org.ciconia.web.page.ProblemPage;
import org.ciconia.web.page.WayBack;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Translates between HTTP and the {@link PortalFlow}. */
@Controller
record LoginController(
        PortalFlow flow,
        Admission admission,
        Sessions sessions,
        WayBack wayBack,
        MetadataWriter metadata,
        Inputs inputs,
        Cookies cookies,
        Pages pages) {
    private static final String COOKIE_SET = "cookie";

    @GetMapping("/login")
    ResponseEntity<String> begin(HttpServletRequest request, HttpServletResponse response) {
        Browser browser = cookies.browser(request, response);
        if (!browser.hasCookie()) {
            return checkCookies(browser);
        }
        admission.admit(request);
        return pages.send(flow.begin(
                Inputs.field(request, "next"), Inputs.field(request, "country"), sessions.current(request), browser));
    }

    /** A login cannot finish without the cookie. So one that does not come back, as from a crawler, takes no place and is told at once. */
    private ResponseEntity<String> checkCookies(Browser browser) {
        HttpServletRequest request = browser.request();
        if (request.getParameter(COOKIE_SET) != null) {
            throw new Refusal(Problem.COOKIE_MISSING, "the cookie that was just set", null);
        }
        browser.recognise();
        return pages.goTo("/login?" + COOKIE_SET + "=1"
                + (request.getQueryString() == null ? "" : "&" + request.getQueryString()));
    }

    @PostMapping(Endpoints.CONSUMER)
    ResponseEntity<String> receive(HttpServletRequest request, HttpServletResponse response) {
        Browser browser = cookies.browser(request, response);
        PortalFlow.Outcome outcome = flow.receive(inputs.message(request), browser);
        if (outcome instanceof PortalFlow.SignedIn signedIn) {
            sessions.signIn(
                    Session.from(signedIn.identity(), browser.address()), signedIn.earlierSession(), request, response);
            return pages.goTo(signedIn.link());
        }
        PortalFlow.Failed failed = (PortalFlow.Failed) outcome;
        return pages.show(HttpStatus.FORBIDDEN, ProblemPage.of(failed.failure(), failed.link(), wayBack));
    }

    @GetMapping(Endpoints.SP_METADATA)
    ResponseEntity<byte[]> spMetadata() {
        return Pages.metadata(metadata.sp());
    }
}
