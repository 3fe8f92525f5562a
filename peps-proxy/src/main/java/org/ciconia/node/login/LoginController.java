package org.ciconia.node.login;

import java.util.function.Supplier;
import org.ciconia.node.login.LoginState.Question;
import org.ciconia.web.login.Navigation;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Direct;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Takes the citizen's forms to the {@link LoginFlow}, and turns each of its steps into an HTTP answer. */
@Controller
public record LoginController(LoginFlow flow, Navigation navigation, Pages pages, StepTimes times) {

    @Direct
    @GetMapping(StepPaths.ROOT + "country")
    ResponseEntity<String> showCountries(Browser browser) {
        return ask(Question.COUNTRY, browser);
    }

    @Direct
    @GetMapping(StepPaths.ROOT + "types")
    ResponseEntity<String> showTypes(Browser browser) {
        return ask(Question.TYPES, browser);
    }

    @Direct
    @GetMapping(StepPaths.ROOT + "idp")
    ResponseEntity<String> showIdps(Browser browser) {
        return ask(Question.IDP, browser);
    }

    @Direct
    @GetMapping(StepPaths.ROOT + StepPaths.VALUES)
    ResponseEntity<String> showValues(Browser browser) {
        return show(browser, () -> flow.showValues(browser.field("login"), browser));
    }

    @Direct
    @PostMapping("/login/country")
    ResponseEntity<String> chooseCountry(Browser browser) {
        return respond(
                "choice",
                browser,
                () -> flow.chooseCountry(browser.field("login"), agreed(browser), browser.field("country"), browser));
    }

    @Direct
    @PostMapping("/login/idp")
    ResponseEntity<String> chooseIdp(Browser browser) {
        return respond("choice", browser, () -> flow.chooseIdp(browser.field("login"), browser.field("idp"), browser));
    }

    @Direct
    @PostMapping("/consent/types")
    ResponseEntity<String> consentToTypes(Browser browser) {
        return respond(
                "consent",
                browser,
                () -> flow.consentToTypes(
                        browser.field("login"), agreed(browser), browser.fields("optional"), browser));
    }

    @Direct
    @PostMapping("/consent/values")
    ResponseEntity<String> consentToValues(Browser browser) {
        return respond(
                "consent",
                browser,
                () -> flow.consentToValues(
                        browser.field("login"),
                        agreed(browser),
                        browser.field("values"),
                        browser.fields("optional"),
                        browser));
    }

    /** For a face, with the request that begins a login. */
    public ResponseEntity<String> begin(Browser browser, Supplier<Step> taking) {
        return navigation.begin(browser, () -> times.of("request", taking).onward());
    }

    /** @param name the step's label in the metrics */
    public ResponseEntity<String> respond(String name, Browser browser, Supplier<Step> taking) {
        return navigation.take(browser, () -> times.of(name, taking).onward());
    }

    /** For a source, with a message whose ID the step uses up. */
    public ResponseEntity<String> receiveSingleUse(Browser browser, Supplier<Step> taking) {
        return navigation.takeSingleUse(
                browser, () -> times.of("response", taking).onward());
    }

    private ResponseEntity<String> ask(Question asked, Browser browser) {
        boolean unanswered = browser.hint(LoginFlow.UNANSWERED).isPresent();
        return show(browser, () -> flow.show(asked, browser.field("login"), unanswered, browser));
    }

    /** A page may have nothing left to offer, which ends the login. */
    private ResponseEntity<String> show(Browser browser, Supplier<Step> showing) {
        return navigation.show(browser, false, () -> {
            Step step = times.of("page", showing);
            return step instanceof Step.Show show ? pages.show(show.page()) : navigation.follow(step.onward(), browser);
        });
    }

    /** Anything but an explicit yes is a no. */
    private static boolean agreed(Browser browser) {
        return browser.field("action").equals("continue");
    }
}
