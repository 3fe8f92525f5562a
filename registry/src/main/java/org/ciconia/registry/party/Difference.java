package org.ciconia.registry.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.cert.X509Certificate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.saml.inspect.Report;
import org.ciconia.saml.metadata.Entity;
import org.ciconia.saml.party.Definition;
import org.ciconia.saml.party.Field;

/**
 * One thing in which two versions of a party differ.
 *
 * @param subject a setting, or a part of the metadata
 * @param text the same in words, such as {@code level: high → low}
 */
public record Difference(String subject, List<String> before, List<String> after, String text) {
    public static List<Difference> between(Registration before, Registration after) {
        List<Difference> found = new ArrayList<>();
        for (Field field : Field.values()) {
            if (!before.definition().list(field).equals(after.definition().list(field))) {
                found.add(of(field.option(), shown(before.definition(), field), shown(after.definition(), field)));
            }
        }
        int settings = found.size();
        Map<String, List<String>> earlier = partsOf(before);
        partsOf(after).forEach((subject, values) -> {
            if (!values.equals(earlier.get(subject))) {
                found.add(of(subject, earlier.getOrDefault(subject, List.of()), values));
            }
        });
        if (found.size() == settings && !after.hasMetadataOf(before)) {
            found.add(new Difference(
                    "metadata details", List.of(), List.of(), "The metadata differs, but not in keys or endpoints."));
        }
        return found;
    }

    /** What a party was first registered with. */
    public static List<Difference> sinceNothing(Registration first) {
        Map<String, List<String>> all = new LinkedHashMap<>();
        Stream.of(Field.values())
                .filter(field -> field != Field.NAME && field != Field.KIND)
                .forEach(field -> all.put(field.option(), shown(first.definition(), field)));
        all.putAll(partsOf(first));
        return all.entrySet().stream()
                .filter(one -> !one.getValue().isEmpty())
                .map(one -> new Difference(
                        one.getKey(), List.of(), one.getValue(), one.getKey() + ": " + inWords(one.getValue())))
                .toList();
    }

    /** A setting's values for a reader, who cannot tell two certificates apart by their PEM. */
    public static List<String> shown(Definition definition, Field field) {
        return definition.each(
                field, text -> field == Field.SIGNER ? describe(Certificates.decode(text.getBytes(UTF_8))) : text);
    }

    /** Of a list that partly stays, the text names only what goes and what comes. */
    private static Difference of(String subject, List<String> before, List<String> after) {
        List<String> removed =
                before.stream().filter(one -> !after.contains(one)).toList();
        List<String> added = after.stream().filter(one -> !before.contains(one)).toList();
        String text = inWords(before) + " → " + inWords(after);
        if (removed.size() < before.size() && !(removed.isEmpty() && added.isEmpty())) {
            text = (removed.isEmpty() ? "" : "removed " + inWords(removed))
                    + (removed.isEmpty() || added.isEmpty() ? "" : "; ")
                    + (added.isEmpty() ? "" : "added " + inWords(added));
        }
        return new Difference(subject, before, after, subject + ": " + text);
    }

    private static String inWords(List<String> values) {
        return values.isEmpty() ? "(not set)" : String.join(", ", values);
    }

    /** It reads the entities and not the party, because an old version's settings may no longer parse. */
    private static Map<String, List<String>> partsOf(Registration party) {
        Map<String, Function<Entity, Stream<String>>> readers = new LinkedHashMap<>();
        readers.put("entity ID", entity -> Stream.of(entity.entityId()));
        readers.put("signing certificate", entity -> entity.signing().map(Difference::describe));
        readers.put(
                "encryption certificate",
                entity -> Stream.ofNullable(entity.sp())
                        .flatMap(role -> role.encryption().stream())
                        .map(key -> describe(key.certificate())));
        readers.put(
                "sign-on URL", entity -> Stream.ofNullable(entity.idp()).flatMap(role -> role.sso().values().stream()));
        readers.put(
                "consumer URL",
                entity -> Stream.ofNullable(entity.sp())
                        .flatMap(role -> role.consumers().stream())
                        .map(Entity.SpRole.Consumer::url));
        readers.put(
                "requested attribute",
                entity -> Stream.ofNullable(entity.sp())
                        .flatMap(role -> role.requested().stream())
                        .map(one -> one.name() + (one.required() ? " (required)" : "")));
        Map<String, List<String>> parts = new LinkedHashMap<>();
        readers.forEach((subject, reader) -> parts.put(
                subject, party.entities().stream().flatMap(reader).distinct().toList()));
        return parts;
    }

    private static String describe(X509Certificate certificate) {
        Report.Certificate facts = Report.Certificate.of(certificate);
        return "%s (%s, until %s, SHA-256 %s)"
                .formatted(
                        facts.subject(),
                        facts.key(),
                        facts.notAfter().atOffset(ZoneOffset.UTC).toLocalDate(),
                        facts.sha256());
    }
}
