package org.ciconia.node.logout;

import java.util.Optional;
import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.party.Party;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The side of a logout that a national IdP sees, in one protocol. A source hands the IdP's answer to {@link LogoutFlow#receive}. */
public interface LogoutSource {
    /** Whether this is an IdP of its protocol, at which a citizen need not sign in every time. */
    boolean keepsSessionAt(Party responder);

    /**
     * Empty if the IdP cannot be asked. The answer must quote the ID of the message that this returns.
     *
     * @param session what the source handed over with the login; absent if the browser had no room for it
     */
    Optional<Outbound> ask(Party idp, @Nullable JsonNode session);
}
