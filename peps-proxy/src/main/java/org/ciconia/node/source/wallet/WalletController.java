package org.ciconia.node.source.wallet;

import java.util.Optional;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.login.LoginController;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.login.Step;
import org.ciconia.node.login.StepPaths;
import org.ciconia.node.source.diagnosis.TestLogins;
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
            Optional<String> replaced = store.awaitedBy(login);
            Step step = switch (action) {
                case "again" -> askAgain(login, Device.SAME, browser);
                case "qr" -> askAgain(login, Device.OTHER, browser);
                default -> steps.flow().cancel(login, browser);
            };
            replaced.ifPresent(attempts::drop);
            return step;
        });
    }

    /** The code proves that this browser was sent by the wallet, and the cookie that it began the login. Neither will do alone. */
    @GetMapping(WalletPaths.RETURN)
    ResponseEntity<String> comeBack(Browser browser) {
        String code = browser.field(WalletPaths.CODE);
        Optional<Answer> found = attempts.findAnswer(code);
        Optional<String> test = found.map(Answer::test);
        if (test.isPresent()) {
            return tests.finish(test.get(), browser);
        }
        if (found.isPresent() && found.get().identity() == null) {
            return pages.goTo(StepPaths.of(WalletPage.NAME, loginOf(found.get(), browser)));
        }
        // A reload finds no answer, and is given the step that it has already taken.
        return steps.respond("response", browser, () -> {
            Answer answer = found.orElseThrow(WalletController::unknownCode);
            Identity identity = found.map(Answer::identity).orElseThrow();
            Login<LoginState> login = loginOf(answer, browser);
            WalletScheme scheme = source.askedIn(login)
                    .orElseThrow(() -> WalletSource.withdrawn(login.state().responderName())
                            .about(login.id(), "", answer.sha256()));
            Step step = steps.flow().receive(login, answer.from(scheme, true), () -> identity, null, browser);
            attempts.dropAnswer(code);
            return step;
        });
    }

    private Step askAgain(Login<LoginState> login, Device device, Browser browser) {
        WalletScheme scheme = source.askedIn(login).orElseThrow(() -> notOffered("a wallet"));
        if (!device.isAllowedBy(scheme)) {
            throw notOffered("a QR code");
        }
        return steps.flow().askAgain(login, source.on(device), browser);
    }

    private Login<LoginState> loginOf(Answer answer, Browser browser) {
        try {
            return store.awaiting(answer.attempt(), browser).orElseThrow(WalletController::unknownCode);
        } catch (Refusal refusal) {
            // The browser that began the login has a cookie, or it would never have seen the link.
            Refusal told = refusal.error() == ErrorCode.COOKIE_MISSING
                    ? new Refusal(ErrorCode.BROWSER_WRONG, "the browser that began the login", "one without a cookie")
                    : refusal;
            throw told.about(refusal.facts().login(), "", answer.sha256());
        }
    }

    private static Refusal unknownCode() {
        return new Refusal(ErrorCode.LOGIN_UNKNOWN, "the response code of a login in progress", "another");
    }

    private static Refusal notOffered(String choice) {
        return new Refusal(ErrorCode.FORM_INVALID, "a choice that this login offers", choice);
    }
}
