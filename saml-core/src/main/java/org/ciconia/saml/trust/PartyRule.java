package org.ciconia.saml.trust;

import java.util.List;
import java.util.Optional;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;

/** What one kind of server adds to {@link PartyTrust}, so that a wrong setting stops its start and not a citizen's login. */
public interface PartyRule {
    /** What to do about the revocation lists and service lists that a verdict rests on. */
    enum Lists {
        /** Use the copies at hand. */
        AT_HAND,
        /** Use the copies at hand, and start to fetch those that are due. A later verdict shows what they bring. */
        RENEW_LATER,
        /** Fetch all and wait for them. This must not happen in a transaction. */
        FETCH_FIRST
    }

    /** Throws {@code InvalidInput} with a message that names the party. */
    void check(SamlParty party);

    /**
     * Checks what only the document shows, and what every instance would judge alike.
     *
     * @param fetched whether it comes from a URL
     */
    default void checkMetadata(SamlParty party, MetadataReader document, boolean fetched) {}

    /** Judges the party by this instance's trust anchors. Empty for a party that needs none. */
    default Optional<Verdict> verdictOn(SamlParty party, List<byte[]> documents, Lists lists) {
        return Optional.empty();
    }
}
