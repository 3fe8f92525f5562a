package org.ciconia.node.login;

import static java.util.Objects.requireNonNull;

import org.ciconia.saml.exchange.ReplyTo;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.LoginRequest;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.party.Party;
import org.jspecify.annotations.Nullable;

/**
 * What a node keeps of a login between steps. It holds no attribute value.
 *
 * @param foreign whether a peer asked, so that the citizen's data will cross a border
 * @param responder the party that was asked, or is about to be
 * @param sealKey opens the values that travel in the consent page
 */
public record NodeLogin(
        Step step,
        ReplyTo replyTo,
        boolean foreign,
        LoginRequest request,
        @Nullable String responder,
        @Nullable String sealKey) {
    /** What the login is waiting for. */
    public enum Step {
        COUNTRY,
        TYPE_CONSENT,
        IDP,
        ANSWER,
        VALUE_CONSENT
    }

    NodeLogin routedTo(Party party) {
        return new NodeLogin(step, replyTo, foreign, request.withCitizenCountry(party.country()), party.name(), null);
    }

    NodeLogin needing(Need need) {
        return new NodeLogin(step, replyTo, foreign, request.withNeed(need), responder, null);
    }

    NodeLogin at(Step next) {
        return new NodeLogin(next, replyTo, foreign, request, responder, null);
    }

    NodeLogin sealedUnder(String key) {
        return new NodeLogin(Step.VALUE_CONSENT, replyTo, foreign, request, responder, key);
    }

    Assurance assurance() {
        return request.need().assurance();
    }

    String responderName() {
        return requireNonNull(responder, "the login has not been routed");
    }
}
