package org.ciconia.registry.party;

import java.util.List;
import org.ciconia.saml.party.SamlParty;

/** What a party must register of us in turn. */
public interface OwnMetadata {
    List<String> urlsFor(SamlParty party);

    /** The first of those documents, with whatever this party needs added to it. */
    byte[] documentFor(SamlParty party);
}
