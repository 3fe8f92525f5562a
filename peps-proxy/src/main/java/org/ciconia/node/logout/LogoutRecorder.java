package org.ciconia.node.logout;

import java.time.Clock;
import java.util.function.Consumer;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecorder;
import org.ciconia.web.login.Onward;
import org.ciconia.web.login.TakenSteps;
import org.ciconia.web.page.Browser;
import org.ciconia.web.page.Failures;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Puts a logout's messages on record. Anyone can send an unverified request, so it and its answer are not stored. Whoever has a hint
 * or a copy of our cookies can repeat a step at will, so a step is stored once in a period for each proof or session that it rests on.
 */
@Component
record LogoutRecorder(AuditRecorder audit, ReplayCache replays, TakenSteps taken, Failures failures, Clock clock) {
    /** Uses up the request's ID, and keeps the way on for a second click. A request that may come again needs neither. */
    void requestReceived(Logout logout, Inbound request, Onward onward, Browser browser) {
        if (!request.verified()) {
            return;
        }
        if (request.singleUse().isEmpty()) {
            once("logout-request-in", request.id(), mark -> audit.logoutReceived(logout.id(), request, mark));
            return;
        }
        Runnable keep = taken.keeping(browser, null, onward, TakenSteps.Stay.BRIEF);
        audit.logoutReceived(logout.id(), request, () -> {
            request.spendIn(replays);
            keep.run();
        });
    }

    void requestSent(Logout logout, IdpSession session, Party idp, Outbound request) {
        once(
                "logout-request-out",
                session.id(),
                mark -> audit.logoutSent(logout.id(), "logout-request", idp, request, mark));
    }

    void answerReceived(Logout logout, Progress.Awaited awaited, Inbound answer) {
        once("logout-response-in", awaited.session(), mark -> audit.logoutReceived(logout.id(), answer, mark));
    }

    void answerSent(Logout logout, Party service, Outbound answer) {
        Logout.Asker asker = logout.asker();
        if (asker != null && asker.verified()) {
            once(
                    "logout-response-out",
                    asker.party() + " " + asker.requestId(),
                    mark -> audit.logoutSent(logout.id(), "logout-response", service, answer, mark));
        }
    }

    /** An IdP's own request, and our answer to it. */
    void told(Logout logout, Inbound request, @Nullable Outbound answer) {
        audit.logoutReceived(logout.id(), request, () -> request.spendIn(replays));
        if (answer != null) {
            audit.logoutSent(logout.id(), "logout-response", request.sender(), answer, () -> {});
        }
    }

    /** A refusal that does not stop the logout is still one that the help desk must be able to look up. */
    Logout.Fault fault(Refusal refusal, Browser browser) {
        Refusal recorded = failures.record(refusal, browser.request());
        return new Logout.Fault(recorded.error().disclosed().code(), recorded.reference());
    }

    /** @param recording runs the mark in its record's transaction, so that a failed write is not taken for a stored one */
    private void once(String event, String key, Consumer<Runnable> recording) {
        if (replays.contains(event, key)) {
            return;
        }
        try {
            recording.accept(() -> replays.spend(
                    event,
                    key,
                    clock.instant().plus(LogoutFlow.LIFETIME),
                    () -> new Refusal(ErrorCode.MESSAGE_REPLAYED, "a new " + event, "one that is on record")));
        } catch (Refusal refusal) {
            // A copy that came at the same moment has stored it.
            if (refusal.error() != ErrorCode.MESSAGE_REPLAYED) {
                throw refusal;
            }
        }
    }
}
