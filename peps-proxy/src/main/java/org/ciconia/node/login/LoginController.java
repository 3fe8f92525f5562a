package org.ciconia.node.login;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.ciconia.node.testlogin.TestLogins;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.web.admission.Admission;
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
        Admission admission,
        Witness witness,
        Requesters requesters,
        Inputs inputs,
        Cookies cookies,
        Pages pages) {
    @RequestMapping(
            path = Endpoints.SSO,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<String> begin(HttpServletRequest request, HttpServletResponse response) {
        admission.admit(request);
        return step("request", request, response, browser -> {
            Inbound message = inputs.message(request);
            requesters.remember(message.claimedIssuer(), request, response);
            return flow.begin(message, Inputs.field(request, "country"), browser);
        });
    }

    @GetMapping(Questions.PATH + "{question:country|types|idp}")
    ResponseEntity<String> show(
            @PathVariable String question, HttpServletRequest request, HttpServletResponse response) {
        return step(
                "page",
                request,
                response,
                browser -> flow.show(
                        NodeLogin.Question.valueOf(question.toUpperCase(Locale.ROOT)), handle(request), browser));
    }

    @PostMapping("/login/country")
    ResponseEntity<String> chooseCountry(HttpServletRequest request, HttpServletResponse response) {
        return step(
                "choice",
                request,
                response,
                browser -> flow.chooseCountry(
                        handle(request), agreed(request), Inputs.field(request, "country"), browser));
    }

    @PostMapping("/login/idp")
    ResponseEntity<String> chooseIdp(HttpServletRequest request, HttpServletResponse response) {
        return step(
                "choice",
                request,
                response,
                browser -> flow.chooseIdp(handle(request), Inputs.field(request, "idp"), browser));
    }

    @PostMapping("/consent/types")
    ResponseEntity<String> consentToTypes(HttpServletRequest request, HttpServletResponse response) {
        return step(
                "consent",
                request,
                response,
                browser -> flow.consentToTypes(handle(request), agreed(request), ticked(request), browser));
    }

    @PostMapping(Endpoints.CONSUMER)
    ResponseEntity<String> receive(HttpServletRequest request, HttpServletResponse response) {
        return TestLogins.isAnswer(request)
                ? tests.finish(request, cookies.browser(request, response))
                : step("response", request, response, browser -> flow.receive(inputs.message(request), browser));
    }

    @PostMapping("/consent/values")
    ResponseEntity<String> consentToValues(HttpServletRequest request, HttpServletResponse response) {
        String sealed = Inputs.field(request, "values");
        return step(
                "consent",
                request,
                response,
                browser -> Inputs.field(request, Languages.PARAMETER).isEmpty()
                        ? flow.consentToValues(handle(request), agreed(request), sealed, ticked(request), browser)
                        : flow.showValues(handle(request), sealed, ticked(request), browser));
    }

    private static String handle(HttpServletRequest request) {
        return Inputs.field(request, "login");
    }

    /** Anything but an explicit yes is a no. */
    private static boolean agreed(HttpServletRequest request) {
        return Inputs.field(request, "action").equals("continue");
    }

    private static List<String> ticked(HttpServletRequest request) {
        return Inputs.parameters(request).all("optional");
    }

    private ResponseEntity<String> step(
            String name, HttpServletRequest request, HttpServletResponse response, Function<Browser, Next> doing) {
        Next next = witness.observe(name, request, () -> doing.apply(cookies.browser(request, response)));
        if (next instanceof Next.Go go) {
            return pages.goTo(go.path());
        }
        if (next instanceof Next.Show show) {
            return pages.show(show.page());
        }
        return pages.send(next instanceof Next.Ask ask ? ask.message() : ((Next.Answer) next).message());
    }
}
