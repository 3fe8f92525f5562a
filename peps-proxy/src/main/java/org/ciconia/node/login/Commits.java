package org.ciconia.node.login;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.ReplayCache;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecorder;
import org.ciconia.node.audit.AuditRecorder.StepFacts;
import org.ciconia.node.logout.IdpSessions;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.ciconia.web.login.TakenSteps;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Stores what a step has decided, with its audit records and its answer, in one transaction. */
@Component
public record Commits(
        Routes routes,
        IdpSessions sessions,
        LoginStore<LoginState> store,
        TakenSteps taken,
        ReplayCache replays,
        AuditRecorder audit) {

    /**
     * Whatever goes wrong here ends on a page, and its audit record names the login and the message.
     *
     * @param leaving clears up after the login's last step, if this one is stored
     */
    Step take(String loginId, @Nullable Inbound received, Browser browser, Runnable leaving, Supplier<Step> deciding) {
        try {
            return commit(deciding.get(), loginId, received, browser, leaving);
        } catch (RuntimeException e) {
            throw Refusal.of(e)
                    .about(
                            loginId,
                            received == null ? "" : received.senderName(),
                            received == null ? "" : received.sha256());
        }
    }

    /** Of two requests for the same step only one is committed, and the other's message never leaves. */
    private Step commit(Step step, String loginId, @Nullable Inbound received, Browser browser, Runnable leaving) {
        BiFunction<@Nullable Login<LoginState>, Runnable, StepFacts> facts = (login, change) -> {
            Runnable keep = taken.keeping(browser, login, step.onward(), step.stay());
            return new StepFacts(loginId, received, () -> {
                Optional.ofNullable(received).ifPresent(message -> message.spendIn(replays));
                leaving.run();
                change.run();
                keep.run();
            });
        };
        if (step instanceof Step.AskCitizen ask) {
            audit.pageShown(facts.apply(ask.login(), () -> store.save(ask.login())));
        } else if (step instanceof Step.AskSource ask) {
            audit.requestSent(
                    facts.apply(ask.login(), () -> {
                        store.save(ask.login(), ask.request().message().id());
                        ask.request().writes().run();
                    }),
                    ask.responder(),
                    ask.request().message());
        } else if (step instanceof Step.Answer answer) {
            Optional<Login<LoginState>> login = Optional.ofNullable(answer.login());
            Optional<Party> responder = login.map(found -> found.state().responder())
                    .flatMap(routes.parties().get()::findNamed);
            audit.loginEnded(
                    facts.apply(answer.login(), () -> {
                        login.ifPresent(store::finish);
                        answer.response().writes().run();
                    }),
                    answer.requester(),
                    responder,
                    answer.response().message(),
                    answer.refusal(),
                    browser.address());
            if (answer.refusal() == null) {
                responder.ifPresent(party -> sessions.afterSuccess(answer.requester(), party, browser));
            }
        }
        return step;
    }
}
