package org.ciconia.registry.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.saml.inspect.Report;
import org.jspecify.annotations.Nullable;

/**
 * A party as the API and the console show it.
 *
 * @param definition only what the operator has said
 * @param declared whether the settings list it
 * @param ourMetadata what it must register of us
 * @param outcomes the last day's logins, by {@code success} or an error code
 */
public record PartyView(
        String name,
        String kind,
        boolean enabled,
        int version,
        String displayName,
        String country,
        String profile,
        String level,
        List<String> entityIds,
        @Nullable Instant validUntil,
        List<Key> certificates,
        Map<String, Object> definition,
        boolean declared,
        PartyStore.@Nullable Fetch refresh,
        List<String> ourMetadata,
        Map<String, Long> outcomes) {

    /** @param nearExpiry whether it ends within 30 days, or has ended */
    public record Key(String use, Report.Certificate certificate, boolean nearExpiry) {}

    public record Change(int version, Instant at, String actor, String action, Map<String, Object> definition) {
        Change(PartyStore.Revision revision) {
            this(
                    revision.registration().version(),
                    revision.at(),
                    revision.actor(),
                    revision.action(),
                    revision.registration().definition().toMap());
        }
    }

    public long successes() {
        return outcomes.getOrDefault(Outcomes.SUCCESS, 0L);
    }

    public Stream<Map.Entry<String, Long>> failures() {
        return outcomes.entrySet().stream().filter(entry -> !entry.getKey().equals(Outcomes.SUCCESS));
    }
}
