package org.ciconia.registry.overview;

import java.util.List;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.party.Registration;
import org.springframework.stereotype.Component;

/** A node that has IdPs, and none enabled. One that has none at all may be meant only for its services. */
@Component
record NoIdpConcern(PartyStore store) implements Concern.Source {

    @Override
    public List<Concern> concerns() {
        List<Registration> idps = store.live().stream()
                .filter(party -> party.definition().kind() == PartyKind.IDP)
                .toList();
        return idps.isEmpty() || idps.stream().anyMatch(Registration::enabled)
                ? List.of()
                : List.of(new Concern(
                        Concern.Urgency.NOW,
                        "",
                        "idp-unavailable",
                        "No identity provider is enabled, so no citizen of this country can sign in.",
                        "Enable one."));
    }
}
