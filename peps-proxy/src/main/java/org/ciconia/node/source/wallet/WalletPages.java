package org.ciconia.node.source.wallet;

import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.ciconia.identity.model.LoginRequest.Service;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecorder;
import org.ciconia.node.audit.AuditRecorder.StepFacts;
import org.ciconia.node.login.LoginFlow;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.login.StepPaths;
import org.ciconia.node.source.diagnosis.TestLogins;
import org.ciconia.node.source.wallet.WalletPage.Choices;
import org.ciconia.node.source.wallet.WalletPage.Standing;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.login.Navigation;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;

/** Shows how far the latest request to a wallet has come. The page has one address, so Back and a reload tell the truth. */
@Controller
record WalletPages(
        WalletSource source,
        Attempts attempts,
        LoginStore<LoginState> store,
        LoginFlow flow,
        AuditRecorder audit,
        Navigation navigation,
        Pages pages,
        Clock clock) {
    private static final String PATH = StepPaths.ROOT + WalletPage.NAME;
    private static final String QR = "qr";

    @GetMapping(PATH)
    ResponseEntity<String> show(Browser browser) {
        return navigation.show(browser, false, () -> {
            Login<LoginState> login = store.ofForm(browser.field("login"), browser);
            Optional<WalletScheme> scheme = source.askedIn(login);
            Optional<String> id = store.awaitedBy(login);
            if (scheme.isEmpty() || id.isEmpty()) {
                return leave(login, browser);
            }
            AttemptKey key = AttemptKey.of(id.get(), browser);
            Standing standing = standing(key, browser).orElseGet(() -> giveUp(key, login));
            Choices choices = new Choices(
                    login, scheme.get().qr(), StepPaths.ofLastChoice(login).isPresent());
            return showOrCollect(
                    new WalletPage(Optional.of(StepPaths.of(WalletPage.NAME, login)), standing, choices, null),
                    key,
                    browser);
        });
    }

    @GetMapping(path = PATH, params = TestLogins.PARAMETER)
    ResponseEntity<String> showInTest(Browser browser) {
        String test = browser.field(TestLogins.PARAMETER);
        if (!test.matches(TestLogins.MARK + "[\\w-]+")) {
            throw new Refusal(ErrorCode.FORM_INVALID, "the name of a test login", "another");
        }
        boolean scanning = browser.hint(QR).isPresent();
        String linkPath = TestLogins.pathOf(WalletPage.NAME, test);
        String qrPath = linkPath + "&" + QR;
        AttemptKey qrKey = AttemptKey.inTest(test, Device.OTHER, browser);
        AttemptKey key = scanning ? qrKey : AttemptKey.inTest(test, Device.SAME, browser);
        boolean offersQr = !scanning && attempts.findOpen(qrKey).isPresent();
        return showOrCollect(
                new WalletPage(
                        Optional.of(scanning ? qrPath : linkPath),
                        standing(key, browser).orElseGet(WalletPage.Over::new),
                        null,
                        offersQr ? qrPath : null),
                key,
                browser);
    }

    /** For a login that waits for no wallet, or for one whose scheme is gone. */
    private ResponseEntity<String> leave(Login<LoginState> login, Browser browser) {
        Optional<String> onward = StepPaths.ofValues(login).or(() -> StepPaths.ofLastChoice(login));
        if (onward.isPresent()) {
            return pages.goTo(onward.get());
        }
        if (!source.isWithdrawnIn(login)) {
            throw new Refusal(ErrorCode.FORM_INVALID, "a login that waits for a wallet", "another");
        }
        Refusal withdrawn = WalletSource.withdrawn(login.state().responderName());
        return navigation.follow(flow.end(login, withdrawn, browser).onward(), browser);
    }

    /** Only a request for another device leaves its answer under a code that this browser can derive. */
    private ResponseEntity<String> showOrCollect(WalletPage page, AttemptKey key, Browser browser) {
        String code = Device.scanCode(key.id(), browser);
        return page.standing() instanceof WalletPage.Over
                        && attempts.findAnswer(code).isPresent()
                ? pages.goTo(WalletPaths.returnWith(code))
                : pages.show(page);
    }

    /** Empty if the request has run out, and nobody has yet put that on record. */
    private Optional<Standing> standing(AttemptKey key, Browser browser) {
        return attempts.findOpen(key)
                .filter(attempt -> !attempt.isLate(clock))
                .map(attempt -> waiting(attempt, browser))
                .or(() -> outcome(key));
    }

    private Optional<Standing> outcome(AttemptKey key) {
        return attempts.findClosed(key.id()).map(closed -> {
            ErrorCode error = closed.error();
            return error == null ? new WalletPage.Over() : new WalletPage.Failed(error, closed.reference());
        });
    }

    private Standing waiting(Attempt attempt, Browser browser) {
        Service service = attempt.asked().service();
        long minutes = Math.max(
                1,
                Duration.between(clock.instant(), attempt.until())
                        .plusSeconds(30)
                        .toMinutes());
        return attempt.device() == Device.SAME
                ? new WalletPage.Link(service, attempt.link(), minutes)
                : new WalletPage.Scan(
                        service,
                        QrCode.of(attempt.link()),
                        minutes,
                        browser.hint(WalletPage.SCANNED).isPresent());
    }

    private Standing giveUp(AttemptKey key, Login<LoginState> login) {
        Refusal late = Attempts.late();
        try {
            audit.attemptFailed(
                    new StepFacts(login.id(), null, () -> attempts.close(key.id(), late)),
                    login.state().requesterName(),
                    login.state().responderName(),
                    late);
            return new WalletPage.Failed(late.error(), late.reference());
        } catch (Refusal refusal) {
            // Another request may have closed it first.
            return outcome(key).orElseThrow(() -> refusal);
        }
    }
}
