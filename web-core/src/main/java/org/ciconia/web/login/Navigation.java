package org.ciconia.web.login;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Supplier;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.ciconia.web.page.WayBack;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Moves a browser through a login, so that Back, a reload and a double click do no harm. */
@Controller
public record Navigation(TakenSteps taken, Pages pages, WayBack wayBack) {

    private static final String SEND = "/step/send";

    /** Takes a step, unless this browser has just taken it, and sends the browser on. */
    public ResponseEntity<String> take(Browser browser, Supplier<Onward> step) {
        return follow(taken.once(browser, Onward.class, step), browser);
    }

    /** The same for a message that can be used only once. */
    public ResponseEntity<String> takeSingleUse(Browser browser, Supplier<Onward> step) {
        return follow(taken.onceIfRefused(browser, Onward.class, step), browser);
    }

    /**
     * The same for the request that begins a login. A second click is known only by the cookie, and may abandon the answer that
     * sets it. So a person who has pressed a button gets the cookie before the request is used up.
     */
    public ResponseEntity<String> begin(Browser browser, Supplier<Onward> step) {
        if (browser.hasCookie()
                || !browser.wasPressed()
                || browser.hint(Browser.COOKIE_SET).isPresent()) {
            return take(browser, step);
        }
        browser.recognise();

        return ResponseEntity.status(HttpStatus.TEMPORARY_REDIRECT)
                .header(
                        HttpHeaders.LOCATION,
                        browser.server().url() + WebUrls.withQuery(browser.path(), Browser.COOKIE_SET + "=1"))
                .build();
    }

    public ResponseEntity<String> follow(Onward onward, Browser browser) {
        Outbound message = onward.message();
        return message == null
                ? pages.goTo(requireNonNull(onward.path()))
                : pages.send(message, onward.kept() ? sendPath(browser.stepHash()) : null);
    }

    /**
     * Shows a page of the login that the request names, or says that this browser has just finished that login.
     *
     * @param sendAgain whether the requester is known to take the same answer twice. Otherwise it might refuse it as a replay.
     */
    public ResponseEntity<String> show(Browser browser, boolean sendAgain, Supplier<ResponseEntity<String>> page) {
        try {
            return page.get();
        } catch (Refusal refusal) {
            String hash = Optional.of(Login.idOf(browser.field("login")))
                    .filter(id -> refusal.error() == ErrorCode.LOGIN_UNKNOWN)
                    .flatMap(taken::latestOf)
                    .filter(found -> messageOf(found, browser).isPresent())
                    .orElseThrow(() -> refusal);
            return pages.show(new FinishedPage(
                    Optional.of(browser.pathWithout(Pages.LANGUAGE)),
                    sendPath(hash),
                    sendAgain ? null : wayBack.url(wayBack.from(browser)).orElse("")));
        }
    }

    /** The page between two steps, at an address of its own. */
    @GetMapping(SEND)
    ResponseEntity<String> send(Browser browser) {
        return pages.send(messageOf(browser.field("step"), browser)
                .orElseThrow(() -> new Refusal(ErrorCode.FORM_INVALID, "this browser's latest step", "another")));
    }

    private Optional<Outbound> messageOf(String hash, Browser browser) {
        return taken.answer(hash, browser, Onward.class).map(Onward::message);
    }

    private static String sendPath(String hash) {
        return SEND + "?step=" + hash;
    }
}
