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
public record AuditRecorder(AuditTrail trail, FailureDetails details, Outcomes outcomes, MeterRegistry metrics)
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
    }

    public void requestSent(StepFacts step, Party responder, Outbound request) {
        trail.append(step.with(AuditEvent.requestSent(step.login(), responder, request)), step.writes());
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
        trail.append(
                step.with(AuditEvent.responseSent(
                        step.login(), requester, response, outcome, refusal == null ? "" : refusal.reference())),
                () -> {
                    step.writes().run();
                    Optional.ofNullable(refusal).ifPresent(details::keep);
                });
        if (refusal != null) {
            LOG.warn("{}", refusal.logLine());
        }
        // Anyone can end a login with a message that needs no signature, so such an ending counts against nobody.
        boolean verified = step.received() == null || step.received().verified();
        Optional<Party> through = responder.filter(party -> verified);
        if (verified) {
            Stream.concat(Stream.of(requester), through.stream())
                    .forEach(party -> outcomes.count(party.name(), outcome));
            outcomes.countLogin(requester.name(), through.map(Party::name).orElse(""), outcome);
        }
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

    /** Anyone can send such a message, or a copy of a genuine one, so it counts against no party. */
    @Override
    public void refused(Refusal refusal) {
        trail.append(List.of(AuditEvent.refused(refusal)), () -> details.keep(refusal));
    }

    @Override
    public void repeated(Refusal refusal, long count) {
        trail.append(List.of(AuditEvent.refusedMany(refusal, count)));
    }
}
