package org.ciconia.node.audit;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.message.Message.Inbound;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.node.audit.AuditRecord.AuditEvent;
import org.ciconia.registry.cases.Blame;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.web.page.RefusalListener;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Puts each step of a login on record before its answer leaves: in the audit trail, the log, the metrics and the console. The
 * step's own writes and its audit records are one transaction.
 */
@Component
public record AuditRecorder(AuditTrail trail, CaseStore cases, Outcomes outcomes, MeterRegistry metrics)
        implements RefusalListener {
    private static final Logger LOG = LoggerFactory.getLogger(AuditRecorder.class);

    /**
     * What every step has.
     *
     * @param login the login's id; empty if its request was refused before it began
     * @param received absent if the citizen only sent a form
     * @param writes the step's changes to the database. They may be run again after a rollback.
     */
    public record StepFacts(String login, @Nullable Inbound received, Runnable writes) {
        private List<AuditEvent> with(AuditEvent... sent) {
            return Stream.concat(
                            Stream.ofNullable(received).map(message -> AuditEvent.received(login, message)),
                            Stream.of(sent))
                    .toList();
        }
    }

    public void pageShown(StepFacts step) {
        trail.append(step.with(), step.writes());
        countAnswer(step);
    }

    public void requestSent(StepFacts step, Party responder, Outbound request) {
        trail.append(step.with(AuditEvent.requestSent(step.login(), responder, request)), step.writes());
        outcomes.asked(responder.name());
    }

    /**
     * @param responder the party that was asked, if it came to that
     * @param refusal absent for a success
     * @param address the browser's. Only its family is kept.
     */
    public void loginEnded(
            StepFacts step,
            Party requester,
            Optional<Party> responder,
            Outbound response,
            @Nullable Refusal refusal,
            String address) {
        String outcome = refusal == null ? Outcomes.SUCCESS : refusal.error().code();
        String asked = responder.map(Party::name).orElse("");
        List<AuditEvent> events = step.with(AuditEvent.responseSent(
                step.login(), requester, response, outcome, refusal == null ? "" : refusal.reference()));
        if (refusal == null) {
            trail.append(events, step.writes());
            outcomes.succeeded(requester.name(), asked);
        } else {
            Attribution cause = Attribution.ofEnding(refusal, step.received(), requester.name());
            trail.append(events, () -> {
                step.writes().run();
                cases.keep(refusal, cause, requester.name(), asked);
            });
            LOG.warn("{}", refusal.logLine());
            if (cause.blame() == Blame.CLAIMED) {
                outcomes.refusedInNameOf(cause.party(), outcome);
            } else {
                outcomes.failed(
                        requester.name(), asked, outcome, cause.blame().countsAgainstParty() ? cause.party() : "");
            }
        }
        countAnswer(step);
        // Anyone can end a login with a message that needs no signature, so the metric names no party for it.
        Optional<Party> through = responder.filter(
                party -> step.received() == null || step.received().verified());
        metrics.counter(
                        "ciconia.logins",
                        "country",
                        through.map(party -> party.country().code()).orElse("none"),
                        "family",
                        address.contains(":") ? "ipv6" : "ipv4",
                        "idp",
                        through.map(Party::name).orElse("none"),
                        "outcome",
                        outcome)
                .increment();
        LOG.info(
                "Login for {} through {}: {}",
                requester.name(),
                through.map(Party::name).orElse("nobody"),
                outcome);
    }

    /** A request to a responder has come to nothing, and the login goes on, because the citizen may try again or choose another. */
    public void attemptFailed(StepFacts step, String requester, String responder, Refusal refusal) {
        String code = refusal.error().code();
        Attribution cause = Attribution.ofAttempt(refusal, step.received(), responder);
        trail.append(step.with(AuditEvent.refused(refusal.about(step.login(), "", ""))), () -> {
            step.writes().run();
            cases.keep(refusal, cause, requester, responder);
        });
        LOG.warn("{}", refusal.logLine());
        metrics.counter("ciconia.refusals", "code", code).increment();
        if (cause.blame() == Blame.CLAIMED) {
            outcomes.refusedInNameOf(cause.party(), code);
        } else if (cause.blame().countsAgainstParty()) {
            outcomes.blame(cause.party(), code);
        }
        countAnswer(step);
    }

    /** @param writes use up the message's ID */
    public void logoutReceived(String logout, Inbound message, Runnable writes) {
        trail.append(List.of(AuditEvent.received(logout, message)), writes);
    }

    /** @param kind {@code logout-request} or {@code logout-response} */
    public void logoutSent(String logout, String kind, Party to, Outbound message, Runnable writes) {
        String entityId = to.responderId().or(to::requesterId).orElse("");
        trail.append(
                List.of(new AuditEvent(
                        logout, kind + "-out", to.name(), entityId, message.id(), message.sha256(), "sent", "")),
                writes);
    }

    private void countAnswer(StepFacts step) {
        Inbound message = step.received();
        if (message != null && message.verified() && message.kind().equals("response")) {
            outcomes.answered(message.sender().name());
        }
    }

    /** Anyone can send such a message, or a copy of a genuine one, so it is not among the party's own failures. */
    @Override
    public void refused(Refusal refusal) {
        Attribution cause = Attribution.ofPage(refusal);
        trail.append(List.of(AuditEvent.refused(refusal)), () -> cases.keep(refusal, cause, "", ""));
        if (cause.blame() == Blame.CLAIMED) {
            outcomes.refusedInNameOf(cause.party(), refusal.error().code());
        }
    }

    @Override
    public void repeated(Refusal refusal, long count) {
        trail.append(List.of(AuditEvent.refusedMany(refusal, count)));
    }
}
