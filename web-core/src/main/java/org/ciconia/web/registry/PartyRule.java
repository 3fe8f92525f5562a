package org.ciconia.web.registry;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;

/** What one kind of server demands of its parties, so that a wrong setting stops its start and not a citizen's login. */
public interface PartyRule {
    /** @throws InvalidInput with a sentence for the operator */
    void check(SamlParty party);

    /**
     * For what only the document shows, and every instance would judge alike.
     *
     * @param fetched whether it comes from a URL
     */
    default void checkMetadata(SamlParty party, MetadataReader document, boolean fetched) {}

    /** By the anchors and lists at hand, without waiting for the network. Empty for a party that needs none. */
    default Optional<Verdict> trustIn(SamlParty party, List<byte[]> documents) {
        return Optional.empty();
    }

    /** Starts to fetch those of the party's lists that are due. */
    default void renewTrust(SamlParty party, List<byte[]> documents) {}

    /** Fetches all of the party's lists and waits for them, so it must not be called in a transaction. */
    default void fetchTrust(SamlParty party, List<byte[]> documents) {}
}
