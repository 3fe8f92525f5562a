package org.ciconia.portal.login;

import jakarta.servlet.http.HttpServletRequest;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.web.admission.Admission;
import org.ciconia.web.page.Browser;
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

        WayBack wayBack,
        MetadataWriter metadata,
        HttpBindings bindings,
        Pages pages) {
    private static final String COOKIE_SET = "cookie";

    @GetMapping("/login")
    ResponseEntity<String> begin(Browser browser) {
        if (!browser.hasCookie()) {
            return checkCookies(browser);
        }
        admission.admit(browser.request());
        return pages.send(flow.begin(browser.field("next"), browser.field("country"), browser));
    }

    /** A login cannot finish without the cookie. A client that does not return it, such as a crawler, is refused here. */
    private ResponseEntity<String> checkCookies(Browser browser) {
        HttpServletRequest request = browser.request();
        if (request.getParameter(COOKIE_SET) != null) {
            throw new Refusal(ErrorCode.COOKIE_MISSING, "the cookie that was just set", null);
        }
        browser.recognise();
        return pages.goTo("/login?" + COOKIE_SET + "=1"
                + (request.getQueryString() == null ? "" : "&" + request.getQueryString()));
    }

    @PostMapping(Endpoints.CONSUMER)
    ResponseEntity<String> receive(Browser browser) {
        PortalFlow.Outcome outcome =
                flow.receive(bindings.readPost(browser.request().getParameterMap()), browser);
        return outcome.refusal() == null
                ? pages.goTo(outcome.link())
                : pages.show(HttpStatus.FORBIDDEN, ProblemPage.of(outcome.refusal(), outcome.link(), wayBack));
    }

    @GetMapping(Endpoints.SP_METADATA)
    ResponseEntity<byte[]> spMetadata() {
        return Pages.metadata(metadata.sp());
    }
}
