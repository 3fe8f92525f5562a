package org.ciconia.registry.party;

import java.time.Clock;
import java.util.List;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Policy.ReleasePolicy;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.springframework.stereotype.Component;

/** Works out what going back to an earlier version would do. It stores nothing. */
@Component
public final class Rollbacks {
    private final PartyStore store;
    private final RegistrationFactory factory;
    private final IrreversibleChanges irreversible;
    private final Clock clock;

    Rollbacks(PartyStore store, RegistrationFactory factory, IrreversibleChanges irreversible, Clock clock) {
        this.clock = clock;
        this.store = store;
        this.factory = factory;
        this.irreversible = irreversible;
    }

    /**
     * @param keepsFetched whether the metadata stays as it was last fetched, although the earlier version had other metadata
     * @param irreversible a sentence for each consequence that needs confirming
     */
    public record Plan(
            Registration next, List<Difference> differences, boolean keepsFetched, List<String> irreversible) {}

    /**
     * Metadata from a URL follows that URL, because the party may have stopped using its old keys.
     *
     * @param oldMetadata puts the earlier copy back all the same. The URL is then dropped, or the next fetch would undo that.
     */
    public Plan plan(Registration latest, int to, boolean oldMetadata) {
        Registration old = store.revision(latest.name(), to).registration();
        if (old.removed()) {
            return new Plan(latest.gone(), List.of(), false, List.of());
        }
        Definition wanted = settingsOf(old, latest);
        if (oldMetadata) {
            wanted = wanted.with(Field.METADATA, List.of());
        }
        boolean sameUrls = !wanted.urls().isEmpty()
                && wanted.urls().equals(latest.urls())
                && wanted.protocol() == latest.definition().protocol()
                && old.entityIds().equals(latest.entityIds());
        // The latest copy is preferred, because the old one may have expired. It must have passed the signer that will
        // apply.
        boolean latestCopy = (sameUrls || old.hasMetadataOf(latest))
                && latest.definition().list(Field.SIGNER).containsAll(wanted.list(Field.SIGNER));
        Registration next = fromCopy(wanted, latestCopy ? latest : old, !latestCopy, latest.version());
        return new Plan(next, Difference.between(latest, next), !next.hasMetadataOf(old), irreversible.of(next));
    }

    /**
     * A copy that has expired, or that has not been kept up to date, is fetched anew from its URL. By then the URL may be
     * someone else's.
     */
    private Registration fromCopy(Definition wanted, Registration copy, boolean outdated, int version) {
        boolean expired =
                copy.description().validUntil().filter(clock.instant()::isAfter).isPresent();
        boolean fetches = (expired || outdated) && !wanted.urls().isEmpty();
        Registration next = factory.forChange(wanted, fetches ? copy.protocol().fetch(wanted) : copy.stored(), version);
        InvalidInput.unless(
                next.entityIds().equals(copy.entityIds()),
                "The URL now describes " + Refusal.oneLine(next.entityIds()) + ".");
        return next;
    }

    private static Definition settingsOf(Registration old, Registration latest) {
        Definition wanted = old.entityIds().equals(latest.entityIds())
                        || old.definition().kind() != PartyKind.IDP
                        || latest.removed()
                ? old.definition()
                : old.definition().with(Field.MOVED_FROM, latest.entityIds());
        // A version that names no kind of identifier had shared ones.
        return latest.definition().list(Field.IDENTIFIER).isEmpty()
                ? wanted
                : wanted.withDefault(Field.IDENTIFIER, ReleasePolicy.SHARED);
    }
}
