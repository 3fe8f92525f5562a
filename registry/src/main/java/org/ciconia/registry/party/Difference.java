package org.ciconia.registry.party;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.cert.X509Certificate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.party.Field;
import org.ciconia.saml.inspect.Report;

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
        found.addAll(inMetadata(before, after));
        return found;
    }

    static List<Difference> inMetadata(Registration before, Registration after) {
        List<Difference> found = new ArrayList<>();
        Map<String, List<String>> earlier = before.description().parts();
        Map<String, List<String>> later = after.description().parts();
        // A party that has changed its protocol has other parts.
        Stream.concat(later.keySet().stream(), earlier.keySet().stream())
                .distinct()
                .forEach(subject -> {
                    List<String> was = earlier.getOrDefault(subject, List.of());
                    List<String> is = later.getOrDefault(subject, List.of());
                    if (!was.equals(is)) {
                        found.add(of(subject, was, is));
                    }
                });
        if (found.isEmpty() && !after.hasMetadataOf(before)) {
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
        all.putAll(first.description().parts());
        return all.entrySet().stream()
                .filter(one -> !one.getValue().isEmpty())
                .map(one -> new Difference(
                        one.getKey(), List.of(), one.getValue(), one.getKey() + ": " + inWords(one.getValue())))
                .toList();
    }

    /** A setting's values for a reader, who cannot tell two certificates apart by their PEM. */
    public static List<String> shown(Definition definition, Field field) {
        return definition.withSecretsHidden().each(field, text -> switch (field) {
            case SIGNER -> describe(Certificates.decode(text.getBytes(UTF_8)));
            case REGISTRATION_CERTIFICATE -> "a JWT (SHA-256 " + Crypto.sha256Hex(text) + ")";
            default -> text;
        });
    }

    /** Of a list that partly stays, the text names only what goes and what comes. */
    private static Difference of(String subject, List<String> before, List<String> after) {
        List<String> removed =
                before.stream().filter(one -> !after.contains(one)).toList();
        List<String> added = after.stream().filter(one -> !before.contains(one)).toList();
        String text = inWords(before) + " → " + inWords(after);
        if (before.equals(after)) {
            // Only a secret can differ and look the same.
            text = "changed";
        } else if (removed.size() < before.size() && !(removed.isEmpty() && added.isEmpty())) {
            text = (removed.isEmpty() ? "" : "removed " + inWords(removed))
                    + (removed.isEmpty() || added.isEmpty() ? "" : "; ")
                    + (added.isEmpty() ? "" : "added " + inWords(added));
        }
        return new Difference(subject, before, after, subject + ": " + text);
    }

    private static String inWords(List<String> values) {
        return values.isEmpty() ? "(not set)" : String.join(", ", values);
    }

    public static String describe(X509Certificate certificate) {
        Report.Certificate facts = Report.Certificate.of(certificate);
        return "%s (%s, until %s, SHA-256 %s)"
                .formatted(
                        facts.subject(),
                        facts.key(),
                        facts.notAfter().atOffset(ZoneOffset.UTC).toLocalDate(),
                        facts.sha256());
    }
}
