package org.ciconia.registry.party;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.inspect.Reachability;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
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
        return of(wanted, loader.load(wanted, text -> uploads.read(text, wanted)), List.of(), offline);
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
        List<Finding> objections = Finding.anyError(checked.findings())
                ? List.of()
                : trust.objectionsTo(wanted.withDefault(Field.NAME, "unnamed"), checked, lists);
        Reachability.Result network =
                new Reachability(loader.settings().network()).of(offline ? List.of() : checked.endpoints());
        return new Result(
                Stream.of(objections, checked.findings(), ofRefresh, network.findings())
                        .flatMap(List::stream)
                        .toList(),
                network.reached());
    }
}
