package org.ciconia.registry.saml;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.party.Definition;
import org.ciconia.registry.protocol.Submission;
import org.ciconia.saml.aggregate.Published;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.inspect.Reachability;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyRule;
import org.ciconia.saml.trust.PartyTrust;

record SamlSubmission(MetadataLoader loader, List<Published> documents) implements Submission {
    @Override
    public Admitted admit(Definition wanted) {
        return of(loader.trust().admit(wanted, documents));
    }

    @Override
    public Admitted admitAtStart(Definition wanted) {
        return of(loader.trust().admitAtStart(wanted, documents));
    }

    @Override
    public Checkup check(Definition wanted, boolean offline) {
        PartyTrust trust = loader.trust();
        PartyCheck.Result checked = PartyTrust.examine(wanted, documents, trust.vocabulary(), trust.clock());
        PartyRule.Lists lists = offline ? PartyRule.Lists.AT_HAND : PartyRule.Lists.FETCH_FIRST;
        Reachability.Result network =
                new Reachability(loader.settings().network()).of(offline ? List.of() : checked.endpoints());
        return new Checkup(
                Stream.concat(trust.findingsOn(wanted, checked, lists).stream(), network.findings().stream())
                        .toList(),
                network.reached());
    }

    @Override
    public boolean isCopy() {
        return documents.stream().anyMatch(Published.Stored.class::isInstance);
    }

    private static Admitted of(PartyTrust.Admitted admitted) {
        return new Admitted(
                admitted.definition(),
                admitted.party(),
                admitted.documents(),
                admitted.checked().asPublished());
    }
}
