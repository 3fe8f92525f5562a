package org.ciconia.node.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import org.ciconia.node.testlogin.TestLogins;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Cookies;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;

/** Translates between HTTP and the {@link LoginFlow}. */
@Controller
record LoginController(LoginFlow flow, TestLogins tests, Tally tally, Inputs inputs, Cookies cookies, Pages pages) {
    @RequestMapping(
            path = Endpoints.SSO,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> begin(HttpServletRequest request, HttpServletResponse response) {
        return answer(tally.countingRefusals(
                inputs.message(request),
                inbound -> flow.begin(inbound, Inputs.field(request, "country"), cookies.browser(request, response))));
    }

    @PostMapping("/login/country")
    ResponseEntity<String> chooseCountry(HttpServletRequest request, HttpServletResponse response) {
        return answer(flow.chooseCountry(
                handle(request),
                agreed(request),
                Inputs.field(request, "country"),
                cookies.browser(request, response)));
    }

    @PostMapping("/login/idp")
    ResponseEntity<String> chooseIdp(HttpServletRequest request, HttpServletResponse response) {
        return answer(
                flow.chooseIdp(handle(request), Inputs.field(request, "idp"), cookies.browser(request, response)));
    }

    @PostMapping("/consent/types")
    ResponseEntity<String> consentToTypes(HttpServletRequest request, HttpServletResponse response) {
        List<String> ticked = Inputs.parameters(request).all("optional");
        return answer(
                flow.consentToTypes(handle(request), agreed(request), ticked, cookies.browser(request, response)));
    }

    @PostMapping(Endpoints.CONSUMER)
    ResponseEntity<String> receive(HttpServletRequest request, HttpServletResponse response) {
        Browser browser = cookies.browser(request, response);
        if (TestLogins.isAnswer(request)) {
            return tests.finish(request, browser);
        }
        return answer(tally.countingRefusals(inputs.message(request), inbound -> flow.receive(inbound, browser)));
    }

    @PostMapping("/consent/values")
    ResponseEntity<String> consentToValues(HttpServletRequest request, HttpServletResponse response) {
        return answer(flow.consentToValues(
                handle(request), agreed(request), Inputs.field(request, "values"), cookies.browser(request, response)));
    }

    private static String handle(HttpServletRequest request) {
        return Inputs.field(request, "login");
    }

    /** Anything but an explicit yes is a no. */
    private static boolean agreed(HttpServletRequest request) {
        return Inputs.field(request, "action").equals("continue");
    }

    private ResponseEntity<String> answer(Next next) {
        return next instanceof Next.Show show ? pages.show(show.page()) : pages.send(((Next.Send) next).message());
    }
}
