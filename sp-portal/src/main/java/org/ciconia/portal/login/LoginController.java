package org.ciconia.portal.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.ciconia.portal.session.Session;
import org.ciconia.portal.session.Sessions;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataWriter;
import org.ciconia.web.login.Admission;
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
    @GetMapping("/login")
    ResponseEntity<String> begin(HttpServletRequest request, HttpServletResponse response) {
        admission.admit();
        return pages.send(flow.begin(
                Inputs.field(request, "next"), Inputs.field(request, "country"), cookies.browser(request, response)));
    }

    @PostMapping(Endpoints.CONSUMER)
    ResponseEntity<String> receive(HttpServletRequest request, HttpServletResponse response) {
        Browser browser = cookies.browser(request, response);
        PortalFlow.Outcome outcome = flow.receive(inputs.message(request), browser);
        if (outcome instanceof PortalFlow.SignedIn signedIn) {
            sessions.signIn(Session.from(signedIn.identity(), browser.address()), request, response);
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
