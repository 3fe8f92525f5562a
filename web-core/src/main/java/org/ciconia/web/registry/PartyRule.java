package org.ciconia.web.registry;

import org.ciconia.saml.party.Party;

/** What one kind of server demands of its parties, so that a wrong setting stops its start and not a citizen's login. */
public interface PartyRule {
    /** @throws IllegalArgumentException with a sentence for the operator */
    void check(Party party);
}
