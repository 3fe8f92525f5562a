package org.ciconia.registry.party;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.registry.protocol.Protocols;
import org.ciconia.registry.protocol.Submission.Checkup;
import org.springframework.stereotype.Component;

/** Lists everything that is wrong with a party, registered or not, without changing anything. */
@Component
public record PartyDiagnostics(PartyStore store, Protocols protocols, Uploads uploads) {

    public Checkup of(Definition wanted, boolean offline) {
        try {
            return protocols.of(wanted).load(wanted, uploads::source).check(wanted, offline);
        } catch (InvalidInput e) {
            if (e.findings().isEmpty()) {
                throw e;
            }
            return new Checkup(e.findings(), List.of());
        }
    }

    /** What would be found after this change. */
    public Checkup of(Registration party, Definition change) {
        Definition wanted = party.definition().changedBy(change);
        return party.copyAfter(change).map(copy -> copy.check(wanted, true)).orElseGet(() -> of(wanted, true));
    }

    public Checkup of(Registration party, boolean offline) {
        String error =
                party.urls().isEmpty() ? null : store.lastFetch(party.name()).error();
        List<Finding> ofRefresh = error == null
                ? List.of()
                : List.of(Finding.warning(
                        "metadata-unreachable", "The last refresh failed, so an older copy is in use. " + error));
        Checkup found = party.stored().check(party.definition(), offline);
        return new Checkup(
                Stream.concat(found.findings().stream(), ofRefresh.stream()).toList(), found.reached());
    }
}
