package org.ciconia.node.login;

import java.util.function.Function;
import org.ciconia.saml.binding.Inbound;
import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.web.registry.Outcomes;
import org.ciconia.web.registry.Registry;
import org.springframework.stereotype.Component;

/** Tells the console how each party's logins end. */
@Component
record Tally(Outcomes outcomes, Registry registry) {
    void count(NodeLogin login, String outcome) {
        count(login.replyTo(), outcome);
        if (login.responder() != null) {
            outcomes.count(login.responderName(), outcome);
        }
    }

    void count(ReplyTo requester, String outcome) {
        outcomes.count(requester.party(), outcome);
    }

    /** A message that is refused outright counts against the party that it names, since a changed key looks just so. */
    Next countingRefusals(Inbound inbound, Function<Inbound, Next> step) {
        try {
            return step.apply(inbound);
        } catch (Refusal refusal) {
            inbound.claimedIssuer()
                    .flatMap(registry.parties()::findByIssuer)
                    .ifPresent(party ->
                            outcomes.count(party.name(), refusal.problem().code()));
            throw refusal;
        }
    }
}
