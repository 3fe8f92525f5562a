package org.ciconia.web.registry;

import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.identity.problem.Finding;
import org.ciconia.saml.inspect.PartyCheck;
import org.ciconia.saml.inspect.Reachability;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;
import org.springframework.stereotype.Component;

/** The findings on a party, registered or not. */
@Component
public final class Checkups {
    private final PartyStore store;
    private final Sources sources;
    private final FetchSettings fetching;
    private final Clock clock;

    /** @param reached a sentence for each way in which it could be reached */
    public record Checkup(List<Finding> findings, List<String> reached) {}

    private final Intake intake;

    Checkups(Intake intake, PartyStore store, Sources sources, FetchSettings fetching, Clock clock) {
        this.intake = intake;
        this.store = store;
        this.sources = sources;
        this.fetching = fetching;
        this.clock = clock;
    }

    public Checkup of(Definition wanted, boolean offline) {
        return with(
                wanted,
                PartyCheck.ofRead(
                        wanted, sources.read(wanted.withDefault(Field.NAME, "unnamed")), store.vocabulary(), clock),
                List.of(),
                offline);
    }

    public Checkup of(Registration party, boolean offline) {
        List<Finding> ofFetch = Stream.ofNullable(
                        party.urls().isEmpty()
                                ? null
                                : store.lastFetch(party.name()).error())
                .map(error -> Finding.warning(
                        "metadata-unreachable", "The last refresh failed, so an older copy is in use. " + error))
                .toList();
        return with(
                party.definition(),
                PartyCheck.ofPicked(party.definition(), party.documents(), store.vocabulary(), clock),
                ofFetch,
                offline);
    }

    private Checkup with(Definition definition, PartyCheck.Result result, List<Finding> more, boolean offline) {
        List<Finding> objections = Finding.anyError(result.findings())
                ? List.of()
                : intake.objections(definition, result.documents(), offline);
        Reachability.Result network = new Reachability(fetching.network()).of(offline ? List.of() : result.endpoints());
        return new Checkup(
                Stream.of(objections, result.findings(), more, network.findings())
                        .flatMap(List::stream)
                        .toList(),
                network.reached());
    }
}
