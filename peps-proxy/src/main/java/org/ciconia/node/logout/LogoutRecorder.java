package org.ciconia.node.logout;

import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecorder;
import org.ciconia.web.login.Onward;
import org.ciconia.web.login.TakenSteps;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Failures;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Puts a logout's messages on record. Anyone can send an unverified request, so it and its answer are not stored. */
@Component
record LogoutRecorder(AuditRecorder audit, ReplayCache replays, TakenSteps taken, Failures failures) {
    /** Uses up the request's ID, and keeps the way on for a second click. */
    void requestReceived(Logout logout, Inbound request, Onward onward, Browser browser) {
        if (request.verified()) {
            Runnable keep = taken.keeping(browser, null, onward, TakenSteps.Stay.BRIEF);
            audit.logoutReceived(logout.id(), request, () -> {
                request.spendIn(replays);
                keep.run();
            });
        }
    }

    void requestSent(Logout logout, Party idp, Outbound request) {
        audit.logoutSent(logout.id(), "logout-request", idp, request);
    }

    void answerReceived(Logout logout, Inbound answer) {
        audit.logoutReceived(logout.id(), answer, () -> {});
    }

    void answerSent(Logout logout, Party service, Outbound answer) {
        if (logout.isVerified()) {
            audit.logoutSent(logout.id(), "logout-response", service, answer);
        }
    }

    /** An IdP's own request, and our answer to it. */
    void told(Logout logout, Inbound request, @Nullable Outbound answer) {
        audit.logoutReceived(logout.id(), request, () -> request.spendIn(replays));
        if (answer != null) {
            audit.logoutSent(logout.id(), "logout-response", request.sender(), answer);
        }
    }

    /** A refusal that does not stop the logout is still one that the help desk must be able to look up. */
    Logout.Fault fault(Refusal refusal, Browser browser) {
        Refusal recorded = failures.record(refusal, browser.request());
        return new Logout.Fault(recorded.error().disclosed().code(), recorded.reference());
    }
}
