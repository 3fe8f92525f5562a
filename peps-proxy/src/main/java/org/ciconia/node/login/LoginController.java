package org.ciconia.node.login;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ciconia.node.login.LoginState.Question;
import org.ciconia.web.login.Navigation;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** Takes the citizen's forms to the {@link LoginFlow}, and turns each of its steps into an HTTP answer. */
@Controller
public record LoginController(LoginFlow flow, Navigation navigation, Pages pages, MeterRegistry metrics) {
    private static final Duration[] BUCKETS = IntStream.of(2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    @GetMapping(StepPaths.ROOT + "{question:country|types|idp}")
    ResponseEntity<String> show(@PathVariable String question, Browser browser) {
        Question asked = Question.valueOf(question.toUpperCase(Locale.ROOT));
        boolean unanswered = browser.hint(LoginFlow.UNANSWERED).isPresent();
        return show(browser, () -> flow.show(asked, browser.field("login"), unanswered, browser));
    }

    @GetMapping(StepPaths.ROOT + StepPaths.VALUES)
    ResponseEntity<String> showValues(Browser browser) {
        return show(browser, () -> flow.showValues(browser.field("login"), browser));
    }

    @PostMapping("/login/country")
    ResponseEntity<String> chooseCountry(Browser browser) {
        return respond(
                "choice",
                browser,
                () -> flow.chooseCountry(browser.field("login"), agreed(browser), browser.field("country"), browser));
    }

    @PostMapping("/login/idp")
    ResponseEntity<String> chooseIdp(Browser browser) {
        return respond("choice", browser, () -> flow.chooseIdp(browser.field("login"), browser.field("idp"), browser));
    }

    @PostMapping("/consent/types")
    ResponseEntity<String> consentToTypes(Browser browser) {
        return respond(
                "consent",
                browser,
                () -> flow.consentToTypes(
                        browser.field("login"), agreed(browser), browser.fields("optional"), browser));
    }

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
        return navigation.begin(browser, () -> timed("request", taking).onward());
    }

    /** @param name the step's label in the metrics */
    public ResponseEntity<String> respond(String name, Browser browser, Supplier<Step> taking) {
        return navigation.take(browser, () -> timed(name, taking).onward());
    }

    /** For a source, with a message whose ID the step uses up. */
    public ResponseEntity<String> receiveSingleUse(Browser browser, Supplier<Step> taking) {
        return navigation.takeSingleUse(browser, () -> timed("response", taking).onward());
    }

    /** A page may have nothing left to offer, which ends the login. */
    private ResponseEntity<String> show(Browser browser, Supplier<Step> showing) {
        return navigation.show(browser, false, () -> {
            Step step = timed("page", showing);
            return step instanceof Step.Show show ? pages.show(show.page()) : navigation.follow(step.onward(), browser);
        });
    }

    private Step timed(String name, Supplier<Step> taking) {
        Timer.Sample time = Timer.start(metrics);
        Step step = taking.get();
        time.stop(Timer.builder("ciconia.step")
                .tag("step", name)
                .serviceLevelObjectives(BUCKETS)
                .register(metrics));
        return step;
    }

    /** Anything but an explicit yes is a no. */
    private static boolean agreed(Browser browser) {
        return browser.field("action").equals("continue");
    }
}
