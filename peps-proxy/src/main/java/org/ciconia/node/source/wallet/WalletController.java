package org.ciconia.node.source.wallet;

import java.util.Optional;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.login.LoginController;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.login.Step;
import org.ciconia.node.login.StepPaths;
import org.ciconia.node.source.diagnosis.TestLogins;
import org.ciconia.node.source.wallet.Attempts.WalletReturn;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Takes the browser's steps: the citizen's choice on the wallet's page, and their return from the wallet. */
@Controller
record WalletController(
        WalletSource source,
        Attempts attempts,
        LoginStore<LoginState> store,
        LoginController steps,
        TestLogins tests,
        Pages pages) {

    @PostMapping("/login/wallet")
    ResponseEntity<String> choose(Browser browser) {
        String action = browser.field("action");
        if (action.equals("other")) {
            return pages.goTo(StepPaths.ofLastChoice(store.ofForm(browser.field("login"), browser))
                    .orElseThrow(() -> notOffered(action)));
        }
        return steps.respond("choice", browser, () -> {
            Login<LoginState> login = store.ofForm(browser.field("login"), browser);
            return switch (action) {
                case "again" -> askAgain(login, Device.SAME, browser);
                case "qr" -> askAgain(login, Device.OTHER, browser);
                default ->
                    steps.flow()
                            .end(
                                    login,
                                    new Refusal(ErrorCode.LOGIN_CANCELLED, "the citizen to go on", "a no"),
                                    browser);
            };
        });
    }

    /** The code proves that this browser was sent by the wallet, and the cookie that it began the login. Neither will do alone. */
    @GetMapping(WalletPaths.RETURN)
    ResponseEntity<String> comeBack(Browser browser) {
        String code = browser.field(WalletPaths.CODE);
        WalletReturn way = attempts.findReturn(code).orElseThrow(WalletController::unknownCode);
        if (way.test()) {
            return finishTest(code, way, browser);
        }
        // A reload is given the step that it has already taken.
        return steps.respond("response", browser, () -> collect(code, way, browser));
    }

    private Step collect(String code, WalletReturn way, Browser browser) {
        Login<LoginState> login;
        try {
            login = store.ofForm(way.owner(), browser);
        } catch (Refusal refusal) {
            throw useUp(code, way, refusal);
        }
        Optional<Answer> answer =
                attempts.findAnswer(code).filter(found -> store.awaitedBy(login).equals(Optional.of(found.attempt())));
        Optional<WalletScheme> scheme = source.askedIn(login);
        Step step = answer.isEmpty() || scheme.isEmpty()
                ? toPage(login)
                : steps.flow()
                        .receive(
                                login,
                                answer.get().from(scheme.get(), true),
                                answer.map(Answer::identity)::orElseThrow,
                                null,
                                browser);
        attempts.dropAnswer(code);
        return step;
    }

    private ResponseEntity<String> finishTest(String code, WalletReturn way, Browser browser) {
        try {
            tests.requireOwn(way.owner(), browser);
        } catch (Refusal refusal) {
            throw useUp(code, way, refusal);
        }
        return attempts.findAnswer(code).isPresent()
                ? tests.finish(way.owner(), browser)
                : pages.goTo(TestLogins.pathOf(WalletPage.NAME, way.owner()));
    }

    /** Otherwise whoever began the login could ask their victim for the address of the error page, and sign in with it. */
    private Refusal useUp(String code, WalletReturn way, Refusal refusal) {
        // The browser that began the login has a cookie, or it would never have seen the link.
        Refusal told = refusal.error() == ErrorCode.COOKIE_MISSING
                ? new Refusal(ErrorCode.BROWSER_WRONG, "the browser that began the login", "one without a cookie")
                : refusal;
        String sha256 = attempts.findAnswer(code).map(Answer::sha256).orElse("");
        attempts.rejectAnswer(code, way.attempt(), told);
        return told.about(refusal.facts().login(), "", sha256);
    }

    private Step askAgain(Login<LoginState> login, Device device, Browser browser) {
        Optional<WalletScheme> scheme = source.askedIn(login);
        if (scheme.isEmpty()) {
            return toPage(login);
        }
        if (!device.isAllowedBy(scheme.get())) {
            throw notOffered("a QR code");
        }
        return steps.flow().askAgain(login, source.on(device), browser);
    }

    /** Stores nothing. The page says how things stand, or finds the way on. */
    private static Step toPage(Login<LoginState> login) {
        return new Step.AskCitizen(login, StepPaths.of(WalletPage.NAME, login));
    }

    private static Refusal unknownCode() {
        return new Refusal(ErrorCode.LOGIN_UNKNOWN, "the response code of a login in progress", "another");
    }

    private static Refusal notOffered(String choice) {
        return new Refusal(ErrorCode.FORM_INVALID, "a choice that this login offers", choice);
    }
}
