package org.ciconia.registry.party;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.inspect.Reachability;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.PartyTrust;
import org.springframework.stereotype.Component;

/** Lists everything that is wrong with a party, registered or not, without changing anything. */
@Component
public record PartyDiagnostics(PartyStore store, MetadataLoader loader, Uploads uploads, PartyTrust trust) {
    /** @param reached a sentence for each way in which the party could be reached */
    public record Result(List<Finding> findings, List<String> reached) {}

    public Result of(Definition wanted, boolean offline) {
        try {
            return of(wanted, loader.load(wanted, text -> uploads.read(text, wanted)), List.of(), offline);
        } catch (InvalidInput e) {
            if (e.findings().isEmpty()) {
                throw e;
            }
            return new Result(e.findings(), List.of());
        }
    }

    /** What would be found after this change. */
    public Result of(Registration party, Definition change) {
        Definition wanted = party.definition().changedBy(change);
        return party.copyAfter(change)
                .map(copy -> of(wanted, copy, List.of(), true))
                .orElseGet(() -> of(wanted, true));
    }

    public Result of(Registration party, boolean offline) {
        String error =
                party.urls().isEmpty() ? null : store.lastFetch(party.name()).error();
        List<Finding> ofRefresh = error == null
                ? List.of()
                : List.of(Finding.warning(
                        "metadata-unreachable", "The last refresh failed, so an older copy is in use. " + error));
        return of(party.definition(), party.stored(), ofRefresh, offline);
    }

    private Result of(Definition wanted, List<Published> documents, List<Finding> ofRefresh, boolean offline) {
        PartyCheck.Result checked = PartyTrust.examine(wanted, documents, trust.vocabulary(), trust.clock());
        PartyRule.Lists lists = offline ? PartyRule.Lists.AT_HAND : PartyRule.Lists.FETCH_FIRST;
        Reachability.Result network =
                new Reachability(loader.settings().network()).of(offline ? List.of() : checked.endpoints());
        return new Result(
                Stream.of(trust.findingsOn(wanted, checked, lists), ofRefresh, network.findings())
                        .flatMap(List::stream)
                        .toList(),
                network.reached());
    }
}
