package org.ciconia.node.logout;

import java.util.Optional;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Party;
import tools.jackson.databind.JsonNode;

/** The side of a logout that a service sees, in one protocol. A face verifies a request, and hands it to {@link LogoutFlow#begin}. */
public interface LogoutFace {
    /** Whether this requester's protocol lets it tell us that a citizen has signed out. */
    boolean serves(Party requester);

    /**
     * Empty if the requester has no registered address for it, or no longer has this one.
     *
     * @param complete whether every session that this browser is known to have has ended
     */
    Optional<Outbound> answer(Party requester, JsonNode replyTo, boolean complete);
}
