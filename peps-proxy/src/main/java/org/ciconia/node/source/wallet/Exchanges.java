package org.ciconia.node.source.wallet;

import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.node.audit.AuditRecorder;
import org.ciconia.node.audit.AuditRecorder.StepFacts;
import org.ciconia.node.login.LoginState;
import org.ciconia.node.source.wallet.Attempts.WalletReturn;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registration;
import org.ciconia.wallet.party.WalletScheme;
import org.ciconia.wallet.response.Diagnosis;
import org.ciconia.wallet.response.ResponseValidator;
import org.ciconia.wallet.response.WalletResponse;
import org.ciconia.web.login.LoginStore;
import org.ciconia.web.login.LoginStore.Login;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** What happens between a wallet and the node, without the browser. Nothing here can end a login, or move it on. */
@Component
record Exchanges(
        WalletSource source,
        Attempts attempts,
        ResponseValidator validator,
        LoginStore<LoginState> store,
        PartyStore parties,
        AuditRecorder audit,
        TransactionTemplate transaction,
        Clock clock) {

    /** @param login absent in a test login */
    record Exchange(
            Attempt attempt, WalletScheme scheme, @Nullable Login<LoginState> login) {}

    /**
     * @param code takes the browser to the outcome
     * @param refusal already on record; empty if the answer holds, and in a test login
     */
    record Receipt(String code, Optional<Refusal> refusal) {}

    /** The attempt that the end of a URL opens, if it can still be answered. */
    Exchange open(String inUrl) {
        AttemptKey key = AttemptKey.parse(inUrl).orElseThrow(Exchanges::unknown);
        Attempt attempt = attempts.findOpen(key)
                .orElseThrow(() -> attempts.findClosed(key.id()).isPresent() ? Attempts.usedUp() : unknown());
        Login<LoginState> login = attempt.test() == null
                ? store.awaitingInAnyBrowser(attempt.id()).orElseThrow(Exchanges::unknown)
                : null;
        if (attempt.isLate(clock)) {
            throw Attempts.late().about(login == null ? "" : login.id(), "", "");
        }
        WalletScheme scheme = (login == null ? inTest(attempt) : source.askedIn(login))
                .filter(attempt.device()::isAllowedBy)
                .orElseThrow(() -> WalletSource.withdrawn(attempt.scheme()));
        return new Exchange(attempt, scheme, login);
    }

    /**
     * Uses up the request, and leaves the outcome for the browser.
     *
     * @throws Refusal if the post is no answer to this request or there is no room to wait for its status list, and the request
     *     then stays open; or if another answer came first
     */
    Receipt answer(Exchange exchange, WalletResponse response) {
        Attempt attempt = exchange.attempt();
        Login<LoginState> login = exchange.login();
        String code = Objects.requireNonNullElseGet(attempt.scanCode(), Crypto::randomToken);
        if (login == null) {
            diagnose(attempt, code, exchange.scheme(), response);
            return new Receipt(code, Optional.empty());
        }
        ResponseValidator.Answer checked =
                validator.validate(exchange.scheme(), attempt.asked().requirements(), attempt.request(), response);
        Inbound message = checked.message();
        Answer accepted;
        try {
            accepted = new Answer(
                    attempt.id(), message.sha256(), checked.identity().get(), null, null);
        } catch (Refusal refusal) {
            if (!checked.hasState() || refusal.error() == ErrorCode.BUSY) {
                throw refusal.about(login.id(), "", message.sha256()).concerning(attempt.scheme());
            }
            refuse(attempt, code, login, message, refusal.about(login.id(), message.senderName(), message.sha256()));
            return new Receipt(code, Optional.of(refusal));
        }
        accept(code, new WalletReturn(attempt.id(), login.handle(), false), accepted);
        return new Receipt(code, Optional.empty());
    }

    private void refuse(Attempt attempt, String code, Login<LoginState> login, Inbound message, Refusal refusal) {
        Answer refused = new Answer(attempt.id(), message.sha256(), null, null, null);
        audit.attemptFailed(
                new StepFacts(
                        login.id(),
                        refused.from(message.sender(), message.verified()),
                        () -> close(code, new WalletReturn(attempt.id(), login.handle(), false), refusal)),
                login.state().requesterName(),
                attempt.scheme(),
                refusal);
    }

    /** Even a post that does not decrypt ends a test login, since that is what the administrator needs to see. */
    private void diagnose(Attempt attempt, String code, WalletScheme scheme, WalletResponse response) {
        TestReport report =
                Diagnosis.ofAnswer(validator, scheme, attempt.asked().requirements(), attempt.request(), response);
        String test = Objects.requireNonNull(attempt.test());
        accept(code, new WalletReturn(attempt.id(), test, true), new Answer(attempt.id(), "", null, test, report));
    }

    private void accept(String code, WalletReturn way, Answer answer) {
        transaction.executeWithoutResult(status -> {
            close(code, way, null);
            attempts.keep(code, answer);
        });
    }

    private void close(String code, WalletReturn way, @Nullable Refusal refusal) {
        attempts.close(way.attempt(), refusal);
        attempts.keepReturn(code, way);
    }

    /** A scheme can be tested before it is enabled. */
    private Optional<WalletScheme> inTest(Attempt attempt) {
        return parties.live().stream()
                .map(Registration::party)
                .filter(party -> party.name().equals(attempt.scheme()))
                .findFirst()
                .filter(source::serves)
                .map(WalletScheme.class::cast);
    }

    private static Refusal unknown() {
        return new Refusal(ErrorCode.LOGIN_UNKNOWN, "a request of a login in progress", "another");
    }
}
