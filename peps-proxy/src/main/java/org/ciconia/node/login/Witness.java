package org.ciconia.node.login;

import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ciconia.node.audit.AuditTrail;
import org.ciconia.node.audit.Event;
import org.ciconia.node.audit.FailureDetails;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.party.Party;
import org.ciconia.saml.problem.Failure;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.profile.Status;
import org.ciconia.web.login.Inputs;
import org.ciconia.web.page.FailureListener;
import org.ciconia.web.registry.Outcomes;
import org.ciconia.web.registry.Registry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Puts each step of a login on record, before its answer leaves: in the audit trail, the log, the metrics and the console. */
@Component
record Witness(AuditTrail audit, FailureDetails details, Outcomes outcomes, LoginMetrics metrics, Registry registry)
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
            Optional.ofNullable(answer.failure()).ifPresent(details::keep);
            ended(answer, request);
        }
        metrics.step(step, System.nanoTime() - began);
        return next;
    }

    /** Anyone can send such a message, or a copy of a genuine one, so it counts against no party. */
    @Override
    public void failed(Failure failure, HttpServletRequest request) {
        String sender =
                Optional.ofNullable(failure.cause()).flatMap(Refusal::sender).orElse("");
        audit.append(List.of(Event.refused(sender, Inputs.messageRead(request).map(Inbound::stamp), failure)));
        details.keep(failure);
    }

    @Override
    public void repeated(Failure failure, long count) {
        audit.append(List.of(Event.refusedMany(failure, count)));
    }

    private void ended(Next.Answer answer, HttpServletRequest request) {
        // Anyone can end a login with a message that needs no signature, so that counts against nobody.
        boolean verified = Inputs.messageRead(request)
                .map(inbound -> senderOf(inbound).isPresent())
                .orElse(true);
        Optional<Party> responder =
                Optional.ofNullable(answer.responder()).filter(name -> verified).flatMap(registry.parties()::findNamed);
        Stream.concat(Stream.of(answer.requester()), responder.stream())
                .filter(party -> verified)
                .forEach(party -> outcomes.count(party.name(), answer.outcome()));
        metrics.login(responder, answer.outcome(), request.getRemoteAddr());
        LOG.info(
                "Login for {} through {}: {}",
                answer.requester().name(),
                responder.map(Party::name).orElse("nobody"),
                answer.outcome());
    }

    /** For a message that has passed its checks. Some may pass with no signature: then nobody vouches for the name in it. */
    private Optional<Party> senderOf(Inbound inbound) {
        boolean verified = inbound.isSigned()
                || (inbound.stamp().kind().equals("response")
                        && Status.read(inbound.message()).succeeded());
        return inbound.claimedIssuer().filter(issuer -> verified).flatMap(registry.parties()::findByIssuer);
    }
}
