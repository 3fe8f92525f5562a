package org.ciconia.node.login;

import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.release.AttributeRelease.Dialect;
import tools.jackson.databind.JsonNode;

/**
 * The side of the node that a requester sees, in one protocol. A face verifies a request, hands it to {@link LoginFlow#begin},
 * and later delivers the outcome. The login stores the face's {@code replyTo} and reads only its {@code party}.
 */
public interface Face {
    boolean serves(Party requester);

    /** What can be said to this requester. */
    Dialect dialect(Party requester, JsonNode replyTo);

    /** Whether the requester wants the citizen asked, even where no border is crossed. */
    default boolean demandsConsent(JsonNode replyTo) {
        return false;
    }

    /** @param writes store what the requester will collect. They run in the transaction that ends the login. */
    record Delivery(Outbound message, Runnable writes) {

        public Delivery(Outbound message) {
            this(message, () -> {});
        }
    }

    /** @param address the browser's IP address */
    Delivery success(Party requester, JsonNode replyTo, Requirements asked, Identity identity, String address);

    Outbound failure(Party requester, JsonNode replyTo, Refusal refusal);
}
