package org.ciconia.node.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import org.ciconia.node.testlogin.TestLogins;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.web.login.Browser;
import org.ciconia.web.login.Cookies;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.login.Requesters;
import org.ciconia.web.look.Languages;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;

/** Translates between HTTP and the {@link LoginFlow}. */
@Controller
record LoginController(
        LoginFlow flow,
        TestLogins tests,
        Tally tally,
        Requesters requesters,
        Inputs inputs,
        Cookies cookies,
        Pages pages) {
    @RequestMapping(
            path = Endpoints.SSO,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> begin(HttpServletRequest request, HttpServletResponse response) {
        Inbound message = inputs.message(request);
        requesters.remember(message, request, response);
        return answer(tally.countingRefusals(
                message,
                inbound -> flow.begin(inbound, Inputs.field(request, "country"), cookies.browser(request, response))));
    }

    @GetMapping(Questions.PATH + "{question:country|types|idp}")
    ResponseEntity<String> show(
            @PathVariable String question, HttpServletRequest request, HttpServletResponse response) {
        return answer(flow.show(
                NodeLogin.Question.valueOf(question.toUpperCase(Locale.ROOT)),
                handle(request),
                cookies.browser(request, response)));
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
        String sealed = Inputs.field(request, "values");
        List<String> ticked = Inputs.parameters(request).all("optional");
        Browser browser = cookies.browser(request, response);
        return answer(
                Inputs.field(request, Languages.PARAMETER).isEmpty()
                        ? flow.consentToValues(handle(request), agreed(request), sealed, ticked, browser)
                        : flow.showValues(handle(request), sealed, ticked, browser));
    }

    private static String handle(HttpServletRequest request) {
        return Inputs.field(request, "login");
    }

    /** Anything but an explicit yes is a no. */
    private static boolean agreed(HttpServletRequest request) {
        return Inputs.field(request, "action").equals("continue");
    }

    private ResponseEntity<String> answer(Next next) {
        if (next instanceof Next.Go go) {
            return pages.goTo(go.path());
        }
        return next instanceof Next.Show show ? pages.show(show.page()) : pages.send(((Next.Send) next).message());
    }
}
