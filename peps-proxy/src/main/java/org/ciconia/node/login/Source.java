package org.ciconia.node.login;

import org.ciconia.identity.message.Message.Outbound;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Party;

/**
 * The side of the node that asks an IdP or a peer, in one protocol. A source starts a login there, verifies the answer, and hands
 * the identity to {@link LoginFlow#receive}.
 */
public interface Source {
    boolean serves(Party responder);

    /** The answer must quote the ID of the message that this returns. */
    Outbound ask(Party responder, LoginRequest request);
}
