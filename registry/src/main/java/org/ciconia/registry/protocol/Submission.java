package org.ciconia.registry.protocol;

import java.util.List;
import java.util.Optional;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Party;
import org.ciconia.identity.problem.Finding;

/** A party's metadata, at hand and not yet judged. */
public interface Submission {
    /**
     * @param definition as it is stored: with its country, its secrets sealed, and only the URLs of its metadata
     * @param asPublished for each document, the findings that the stored copy no longer shows
     */
    record Admitted(Definition definition, Party party, List<byte[]> documents, List<List<Finding>> asPublished) {}

    /** @param reached a sentence for each way in which the party could be reached */
    record Checkup(List<Finding> findings, List<String> reached) {}

    /** Judges a change while the server runs. It may wait for the network, so it must not be called in a transaction. */
    Admitted admit(Definition wanted);

    /** What only time or a missing anchor has against it must not keep the server from starting. */
    default Admitted admitAtStart(Definition wanted) {
        return admit(wanted);
    }

    /** Lists all that is wrong, and admits nothing. */
    Checkup check(Definition wanted, boolean offline);

    /** Whether it is our own stored copy. */
    boolean isCopy();

    /** For a party that was given no name. */
    default Optional<String> suggestedName(Definition wanted) {
        return Optional.empty();
    }
}
