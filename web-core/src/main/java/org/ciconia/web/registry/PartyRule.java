package org.ciconia.web.registry;

import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.Party;

/** What one kind of server demands of its parties, so that a wrong setting stops its start and not a citizen's login. */
public interface PartyRule {
    /** @throws IllegalArgumentException with a sentence for the operator */
    void check(Party party);

    /** For what only the document shows, such as who signed it. */
    default void checkMetadata(Party party, MetadataReader document) {}
}
