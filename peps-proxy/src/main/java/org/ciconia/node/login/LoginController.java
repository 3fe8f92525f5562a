package org.ciconia.node.login;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ciconia.node.login.LoginState.Question;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** Takes the citizen's forms to the {@link LoginFlow}, and turns each of its steps into an HTTP answer. */
@Controller
public record LoginController(LoginFlow flow, Pages pages, MeterRegistry metrics) {
    private static final Duration[] BUCKETS = IntStream.of(2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    @GetMapping(LoginFlow.QUESTIONS + "{question:country|types|idp}")
    ResponseEntity<String> show(@PathVariable String question, Browser browser) {
        return respond(
                "page",
                () -> flow.show(Question.valueOf(question.toUpperCase(Locale.ROOT)), browser.field("login"), browser));
    }

    @PostMapping("/login/country")
    ResponseEntity<String> chooseCountry(Browser browser) {
        return respond(
                "choice",
                () -> flow.chooseCountry(browser.field("login"), agreed(browser), browser.field("country"), browser));
    }

    @PostMapping("/login/idp")
    ResponseEntity<String> chooseIdp(Browser browser) {
        return respond("choice", () -> flow.chooseIdp(browser.field("login"), browser.field("idp"), browser));
    }

    @PostMapping("/consent/types")
    ResponseEntity<String> consentToTypes(Browser browser) {
        return respond(
                "consent",
                () -> flow.consentToTypes(
                        browser.field("login"), agreed(browser), browser.fields("optional"), browser));
    }

    @PostMapping("/consent/values")
    ResponseEntity<String> consentToValues(Browser browser) {
        String handle = browser.field("login");
        String sealed = browser.field("values");
        List<String> ticked = browser.fields("optional");
        return respond(
                "consent",
                () -> browser.field(Pages.LANGUAGE).isEmpty()
                        ? flow.consentToValues(handle, agreed(browser), sealed, ticked, browser)
                        : flow.showValues(handle, sealed, ticked, browser));
    }

    /** @param name the step's label in the metrics */
    public ResponseEntity<String> respond(String name, Supplier<Step> taking) {
        Timer.Sample time = Timer.start(metrics);
        Step step = taking.get();
        time.stop(Timer.builder("ciconia.step")
                .tag("step", name)
                .serviceLevelObjectives(BUCKETS)
                .register(metrics));
        if (step instanceof Step.Show show) {
            return pages.show(show.page());
        }
        if (step instanceof Step.AskConsent ask) {
            return pages.show(ask.page());
        }
        if (step instanceof Step.AskCitizen ask) {
            return pages.goTo(ask.path());
        }
        return pages.send(step instanceof Step.AskSource ask ? ask.request() : ((Step.Answer) step).response());
    }

    /** Anything but an explicit yes is a no. */
    private static boolean agreed(Browser browser) {
        return browser.field("action").equals("continue");
    }
}
