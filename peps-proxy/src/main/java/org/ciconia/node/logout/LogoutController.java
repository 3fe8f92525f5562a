package org.ciconia.node.logout;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.function.Supplier;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.admission.Admission;
import org.ciconia.web.login.Navigation;
import org.ciconia.web.login.Onward;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Pages;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Translates between HTTP and the {@link LogoutFlow}. */
@Controller
public record LogoutController(LogoutFlow flow, Admission admission, Navigation navigation, Pages pages) {
    private static final Set<ErrorCode> OUR_FAULTS =
            Set.of(ErrorCode.BUSY, ErrorCode.UNAVAILABLE, ErrorCode.INTERNAL_ERROR);

    /** For a face, with the request that begins a logout. A citizen whose service is at fault can still sign out. */
    public ResponseEntity<String> begin(Browser browser, Supplier<Onward> taking) {
        admission.admitWithoutPlace(browser.request());
        try {
            return navigation.begin(browser, taking);
        } catch (Refusal refusal) {
            // Signing out has replaced the cookie by which Navigation knows a second click.
            if (flow.isRepetition(refusal, browser)) {
                return pages.goTo(LogoutFlow.NEXT);
            }
            if (OUR_FAULTS.contains(refusal.error())) {
                throw refusal;
            }
            return follow(flow.beginWithoutService(refusal, browser));
        }
    }

    public ResponseEntity<String> follow(Onward onward) {
        Outbound message = onward.message();
        return message == null ? pages.goTo(requireNonNull(onward.path())) : pages.send(message);
    }

    @GetMapping(LogoutFlow.PATH)
    ResponseEntity<String> ask(Browser browser) {
        Logout logout = flow.open(browser.field(LogoutFlow.PARAMETER));
        if (flow.isCarriedOut(logout, browser)) {
            return pages.goTo(LogoutFlow.DONE);
        }
        return flow.question(logout, browser).map(pages::show).orElseGet(() -> follow(flow.carryOut(logout, browser)));
    }

    @PostMapping(LogoutFlow.PATH)
    ResponseEntity<String> confirm(Browser browser) {
        return follow(flow.confirm(flow.open(browser.field(LogoutFlow.PARAMETER)), browser));
    }

    @GetMapping(LogoutFlow.NEXT)
    ResponseEntity<String> next(Browser browser) {
        return follow(flow.next(browser));
    }

    @GetMapping(LogoutFlow.DONE)
    ResponseEntity<String> done(Browser browser) {
        return flow.outcome(browser).map(pages::show).orElseGet(() -> pages.goTo(LogoutFlow.PATH));
    }

    @GetMapping(LogoutFlow.RETURN)
    ResponseEntity<String> backToService(Browser browser) {
        return follow(flow.answer(browser));
    }
}
