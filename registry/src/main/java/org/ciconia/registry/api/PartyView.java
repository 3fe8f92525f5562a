package org.ciconia.registry.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.registry.party.Difference;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.PartyStore;
import org.ciconia.registry.protocol.Dossier;
import org.ciconia.saml.inspect.Report;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A party as the API and the console show it.
 *
 * @param definition only what the operator has said
 * @param mapping how its names are read as ours, with what a preset adds
 * @param declared whether the settings list it
 * @param ourMetadata what it must register of us
 * @param toRegister the same as single values, for a party that speaks OpenID Connect
 * @param metadata a wallet scheme's document, or what a client has registered, with the hash of its secret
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
        List<Dossier.Mapped> mapping,
        boolean declared,
        PartyStore.@Nullable Fetch refresh,
        List<String> ourMetadata,
        Map<String, String> toRegister,
        @Nullable JsonNode metadata,
        Map<String, Long> outcomes) {

    /** @param nearExpiry whether it ends within 30 days, or has ended */
    public record Key(String use, Report.Certificate certificate, boolean nearExpiry) {}

    /** @param differences from the version before */
    public record Change(
            int version,
            Instant at,
            String actor,
            String action,
            Map<String, Object> definition,
            List<Difference> differences) {}

    /** @param version that of the removal. Going back to the one before restores the party. */
    public record Removed(String name, String kind, String displayName, int version, Instant at, String actor) {}

    /** @param logins the successful ones between it and the party in question, in the last 30 days */
    public record Partner(String name, String displayName, long logins) {}

    public long successes() {
        return outcomes.getOrDefault(Outcomes.SUCCESS, 0L);
    }

    public Stream<Map.Entry<String, Long>> failures() {
        return outcomes.entrySet().stream().filter(entry -> !entry.getKey().equals(Outcomes.SUCCESS));
    }
}
