package org.ciconia.node.login;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.node.audit.AuditTrail;
import org.ciconia.node.audit.Event;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.page.FailureListener;
import org.ciconia.web.registry.Outcomes;
import org.ciconia.web.registry.Registry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Puts each step of a login on record, before its answer leaves: in the audit trail, the log, the metrics and the console. */
@Component
record Witness(AuditTrail audit, Outcomes outcomes, LoginMetrics metrics, Registry registry)
        implements FailureListener {
    private static final Logger LOG = LoggerFactory.getLogger(Witness.class);

    Next observe(String step, HttpServletRequest request, Supplier<Next> doing) {
        long began = System.nanoTime();
        Next next = doing.get();
        List<Event> events = new ArrayList<>();
        Inputs.messageRead(request)
                .ifPresent(inbound -> events.add(Event.received(senderOf(inbound), inbound.stamp())));
        if (next instanceof Next.Ask ask) {
            events.add(Event.sent(ask.responder(), ask.message().stamp(), "sent", ""));
        }
        if (next instanceof Next.Answer answer) {
            events.add(Event.sent(
                    answer.requester(),
                    answer.message().stamp(),
                    answer.outcome(),
                    answer.failure() == null ? "" : answer.failure().reference()));
        }
        audit.append(events);
        if (next instanceof Next.Answer answer) {
            ended(answer, request);
        }
        metrics.step(step, System.nanoTime() - began);
        return next;
    }

    /** A message that is refused outright counts against the party that it names, since a changed key looks just so. */
    @Override
    public void failed(Failure failure, HttpServletRequest request) {
        Optional<Inbound> inbound = Inputs.messageRead(request);
        Optional<Party> named = inbound.flatMap(this::senderOf);
        named.ifPresent(party -> outcomes.count(party.name(), failure.problem().code()));
        metrics.refused(failure.problem().code());
        audit.append(List.of(Event.refused(named, inbound.map(Inbound::stamp), failure)));
    }

    private void ended(Next.Answer answer, HttpServletRequest request) {
        Optional<Party> responder = Optional.ofNullable(answer.responder()).flatMap(registry.parties()::findNamed);
        Stream.concat(Stream.of(answer.requester()), responder.stream())
                .forEach(party -> outcomes.count(party.name(), answer.outcome()));
        metrics.login(responder, answer.outcome(), request.getRemoteAddr());
        LOG.info(
                "Login for {} through {}: {}",
                answer.requester().name(),
                responder.map(Party::name).orElse("nobody"),
                answer.outcome());
    }

    private Optional<Party> senderOf(Inbound inbound) {
        return inbound.claimedIssuer().flatMap(registry.parties()::findByIssuer);
    }
}
