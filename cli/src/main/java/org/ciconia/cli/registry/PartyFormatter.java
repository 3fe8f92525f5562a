package org.ciconia.cli.registry;

import static org.ciconia.command.Terminal.fill;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ciconia.command.Terminal;
import org.ciconia.identity.party.Field;
import org.ciconia.identity.party.PartyKind;
import org.ciconia.identity.party.Protocol;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** The API's answers in words. */
final class PartyFormatter {
    private static final String COLUMNS = "%-20s %-9s %-7s %-7s %-11s %s";

    private PartyFormatter() {}

    static List<String> parties(JsonNode parties) {
        return Stream.concat(
                        Stream.of(COLUMNS.formatted("NAME", "ENABLED", "COUNTRY", "PROFILE", "LEVEL", "ENTITY ID")),
                        parties.valueStream()
                                .map(party -> COLUMNS.formatted(
                                        Stream.of("name", "enabled", "country", "profile", "level", "entityIds")
                                                .map(name -> Terminal.text(party.path(name)))
                                                .toArray())))
                .toList();
    }

    static List<String> removed(JsonNode parties) {
        return parties.isEmpty()
                ? List.of("None has been removed.")
                : parties.valueStream()
                        .map(party -> fill(
                                        "{name}  removed {at} by {actor}. To restore it: ciconia {kind} rollback {name} --to ",
                                        party)
                                + (party.path("version").asInt() - 1))
                        .toList();
    }

    static List<String> affected(JsonNode partners) {
        return partners.valueStream()
                .map(partner ->
                        fill("This affects {name}. Successful logins with it in the last 30 days: {logins}", partner))
                .toList();
    }

    /** Its findings, and then its state. */
    static List<String> saved(JsonNode party) {
        return Stream.concat(Terminal.findings(party).stream(), Stream.of(state(party)))
                .toList();
    }

    /** A PID states no level, so the default would keep a scheme from most services without a word. */
    static List<String> levelHint(JsonNode party) {
        return Protocol.ofProfile(party.path("profile").asString()) == Protocol.WALLET
                        && !party.path("definition").has(Field.LEVEL.key())
                ? List.of(fill(
                        "Its logins count as {level}, because no level was given. If your country issues PIDs at high,"
                                + " run: ciconia idp update {name} --level high",
                        party))
                : List.of();
    }

    private static String state(JsonNode party) {
        String which = fill("{name} (version {version}) ", party);
        if (!party.path("enabled").asBoolean()) {
            return which + "is not enabled, so citizens cannot reach it.";
        }
        boolean cannotAsk = party.path("findings")
                .valueStream()
                .anyMatch(finding -> finding.path("code").asString("").startsWith("access-certificate-")
                        && finding.path("severity").asString("").equals("error"));
        return which
                + (cannotAsk
                        ? "is enabled, but not offered until the node has a current access certificate."
                        : "is enabled.");
    }

    /** What the other side must be told of us. */
    static List<String> introduction(JsonNode party, String ofMetadata) {
        if (party.path("toRegister").isEmpty()) {
            return party.path("ourMetadata").isEmpty()
                    ? List.of()
                    : List.of(fill(ofMetadata + ": {ourMetadata}", party));
        }
        List<String> lines = new ArrayList<>();
        lines.add(
                party.path("kind").asString().equals("sp")
                        ? "Set this in the client"
                        : "Register this at the provider");
        party.path("toRegister").forEachEntry((name, value) -> lines.add("  " + name + ": " + Terminal.text(value)));
        return lines;
    }

    static List<String> party(JsonNode party) {
        String id = Protocol.ofProfile(party.path("profile").asString())
                .nameOfId(PartyKind.valueOf(party.path("kind").asString().toUpperCase(Locale.ROOT)));
        List<String> lines = new ArrayList<>(
                List.of(state(party), fill(id + ": {entityIds}\nProfile and level: {profile}, {level}", party)));
        lines.addAll(introduction(party, "Our metadata for it"));
        if (party.hasNonNull("validUntil")) {
            lines.add(fill("Metadata valid until: {validUntil}", party));
        }
        if (party.path("refresh").hasNonNull("succeededAt")) {
            lines.add(fill("Last fetched: {refresh/succeededAt}", party));
        }
        if (party.path("refresh").hasNonNull("error")) {
            lines.add(fill("The last refresh failed: {refresh/error}", party));
        }
        party.path("certificates")
                .forEach(key -> lines.add(fill(
                        (key.path("use").asString().equals("anchor")
                                        ? "Trust anchor {certificate/subject}"
                                        : "Key for {use}")
                                + ": {certificate/key}, until {certificate/notAfter}, SHA-256 {certificate/sha256}",
                        key)));
        party.path("outcomes").forEachEntry((outcome, count) -> lines.add("In the last day: " + count + " " + outcome));
        if (party.hasNonNull("metadata")) {
            lines.add("Metadata");
            party.path("metadata")
                    .forEachEntry((name, value) -> member(name, value).forEach(lines::add));
        }
        lines.add("Settings");
        party.path("definition")
                .forEachEntry(
                        (key, value) -> lines.add("  " + Field.named(key).option() + ": " + Terminal.text(value)));
        lines.addAll(Terminal.findings(party));
        return lines;
    }

    private static Stream<String> member(String name, JsonNode value) {
        if (name.equals("issuers")) {
            // Their anchors are listed above.
            return value.valueStream()
                    .map(issuer -> fill(
                            "  issuer {id}: "
                                    + (issuer.hasNonNull("identifier") ? "identifier {identifier}" : "no identifier")
                                    + (issuer.hasNonNull("signer") ? ", signer {signer}" : "")
                                    + (issuer.hasNonNull("statusSigner") ? ", status signer {statusSigner}" : ""),
                            issuer));
        }
        return Stream.of(
                "  " + name + ": " + Terminal.text(value.isObject() ? StringNode.valueOf(value.toString()) : value));
    }

    static List<String> history(JsonNode changes) {
        return changes.valueStream().flatMap(change -> change(change).stream()).toList();
    }

    static List<String> change(JsonNode change) {
        return Stream.concat(
                        Stream.of(fill("{version}  {at}  {actor}: {action}", change)),
                        change.path("differences").valueStream().map(difference -> fill("    {text}", difference)))
                .toList();
    }

    static List<String> checkup(JsonNode checkup) {
        List<String> lines = new ArrayList<>(Terminal.findings(checkup));
        checkup.path("reached").forEach(way -> lines.add("ok: " + Terminal.text(way)));
        if (checkup.path("findings").isEmpty()) {
            lines.add("Nothing was found wrong.");
        }
        return lines;
    }

    static List<String> report(JsonNode report) {
        List<String> lines = new ArrayList<>();
        for (JsonNode check : report.path("checks")) {
            lines.add("%-8s".formatted(fill("{result}", check))
                    + fill(
                            check.hasNonNull("code")
                                    ? "{name}: expected {expected}, got {actual} ({code})\n        Fix: {fix}"
                                    : "{name}: {actual}",
                            check));
        }
        for (JsonNode attribute : report.path("attributes")) {
            lines.add(fill(
                    "Attribute {name} -> " + (attribute.hasNonNull("mappedTo") ? "{mappedTo}" : "nothing")
                            + (attribute.hasNonNull("note") ? ". {note}" : ""),
                    attribute));
        }
        lines.add(fill(
                report.path("passed").asBoolean()
                        ? "A login like this one would succeed, at level {level}."
                        : "A login like this one would fail ({problem}).",
                report));
        return lines;
    }
}
