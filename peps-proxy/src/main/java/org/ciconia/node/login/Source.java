package org.ciconia.node.login;

import java.util.Optional;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.web.page.Browser;
import org.jspecify.annotations.Nullable;

/**
 * The side of the node that asks an IdP or a peer, in one protocol. A source starts a login there, verifies the answer, and hands
 * the identity to {@link LoginFlow#receive}.
 */
public interface Source {
    boolean serves(Party responder);

    /** Why this responder cannot serve such a request, whoever the citizen is. It is then not offered. */
    default Optional<Refusal> obstacle(Party responder, Requirements asked) {
        return Optional.empty();
    }

    /**
     * @param message the answer must quote its ID
     * @param page the source's own page, on which the citizen waits for the answer; absent if the browser carries the message away
     * @param writes store what the responder will collect. They run in the step's transaction.
     */
    record Asking(Outbound message, @Nullable String page, Runnable writes) {

        public Asking(Outbound message) {
            this(message, null, () -> {});
        }
    }

    Asking ask(Party responder, LoginRequest request, Browser browser);

    /** Deletes what is stored for a request that its login no longer awaits. The ID may be another source's. */
    default void abandon(String requestId) {}
}
