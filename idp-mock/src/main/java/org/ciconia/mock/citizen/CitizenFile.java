package org.ciconia.mock.citizen;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.table.Row;
import org.ciconia.common.table.Tables;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Identity;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.settings.Settings;

/** Reads invented citizens from a YAML or CSV file, or says which line is wrong and why. */
public final class CitizenFile {
    private static final List<String> REQUIRED = List.of("country", "username", "password", "level");
    private static final String ACTS_FOR = "actsFor";
    private static final Pattern ABSOLUTE_URI = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:\\S+");
    /** The attributes that a file may give. The node derives the others, and an address has a column for each part. */
    private static final List<Attribute> ATTRIBUTES = Attribute.STANDARD.stream()
            .filter(attribute -> !attribute.equals(Attribute.IDENTIFIER)
                    && attribute.source().isEmpty()
                    && attribute.form() != Form.ADDRESS)
            .toList();

    private static final Map<Attribute, String> ADDRESS_PREFIXES =
            Map.of(Attribute.ADDRESS, "", Attribute.LEGAL_ADDRESS, "legal ");
    private static final List<String> COLUMNS = Stream.of(
                    REQUIRED.stream(),
                    Stream.of(ACTS_FOR),
                    ATTRIBUTES.stream().map(Attribute::key),
                    ADDRESS_PREFIXES.values().stream()
                            .sorted()
                            .flatMap(prefix -> Stream.of(Address.Part.values()).map(part -> prefix + part.key())))
            .flatMap(Function.identity())
            .toList();

    private CitizenFile() {}

    private record Entry(Row row, Citizen citizen) {
        Optional<String> actsFor() {
            return row.optional(ACTS_FOR, Citizen::normalise);
        }
    }

    public static List<Citizen> read(Path file) {
        try {
            return citizens(Tables.read(file, REQUIRED));
        } catch (CommandFailure e) {
            throw new InvalidInput(String.valueOf(e.getMessage()), e);
        }
    }

    private static List<Citizen> citizens(List<Row> rows) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (Row row : rows) {
            Citizen citizen = citizen(row);
            if (entries.put(citizen.country() + "/" + citizen.username(), new Entry(row, citizen)) != null) {
                throw row.problem("the username '" + citizen.username() + "' is already used in " + citizen.country());
            }
        }
        return entries.values().stream()
                .map(entry -> entry.actsFor()
                        .map(name -> representative(entry, name, entries))
                        .orElse(entry.citizen()))
                .toList();
    }

    private static Citizen representative(Entry entry, String name, Map<String, Entry> entries) {
        Citizen citizen = entry.citizen();
        Entry represented = entries.get(citizen.country() + "/" + name);
        if (represented == null) {
            throw entry.row()
                    .problem(ACTS_FOR + ": no row of " + citizen.country() + " has the username '" + name + "'");
        }
        if (name.equals(citizen.username())) {
            throw entry.row().problem(ACTS_FOR + ": leave it empty for people who act for themselves");
        }
        if (represented.actsFor().isPresent()) {
            throw entry.row().problem(ACTS_FOR + ": '" + name + "' acts for someone too, and cannot be represented");
        }
        return citizen.actingFor(represented.citizen());
    }

    /** The columns whose names are URIs. */
    private static Map<String, List<String>> national(Row row) {
        List<String> names =
                row.columns().stream().filter(ABSOLUTE_URI.asMatchPredicate()).toList();
        row.refuseColumnsOtherThan(
                Stream.concat(COLUMNS.stream(), names.stream()).toList());
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String name : names) {
            row.optional(
                            name,
                            text -> Stream.of(text.split("\\|"))
                                    .map(one -> text(one.strip()))
                                    .toList())
                    .ifPresent(found -> values.put(name, found));
        }
        return values;
    }

    private static String text(String value) {
        Settings.check(Form.TEXT.accepts(value), "each value must be one line of text");
        return value;
    }

    private static Citizen citizen(Row row) {
        Map<String, List<String>> national = national(row);
        Map<Attribute, List<String>> values = new HashMap<>();
        for (Attribute attribute : ATTRIBUTES) {
            row.optional(attribute.key(), text -> values(attribute, text))
                    .ifPresent(found -> values.put(attribute, found));
        }
        ADDRESS_PREFIXES.forEach((attribute, prefix) -> values.put(attribute, address(row, prefix)));
        return new Citizen(
                row.required("country", text -> Settings.country(text, "it")),
                row.required("username", Citizen::normalise),
                row.required("password", Function.identity()),
                row.required(
                        "level",
                        text -> text.contains(":")
                                ? Identity.atUri(text, values)
                                : new Identity(Level.parse(text), values)),
                national,
                null);
    }

    private static List<String> address(Row row, String prefix) {
        Map<Address.Part, String> parts = new EnumMap<>(Address.Part.class);
        for (Address.Part part : Address.Part.values()) {
            row.optional(
                            prefix + part.key(),
                            text -> part == Address.Part.COUNTRY ? text.toUpperCase(Locale.ROOT) : text)
                    .ifPresent(text -> parts.put(part, text));
        }
        return parts.isEmpty() ? List.of() : List.of(new Address(parts).value());
    }

    private static List<String> values(Attribute attribute, String text) {
        List<String> values = Stream.of(text.split("\\|"))
                .map(one -> value(attribute, one.strip()))
                .toList();
        Settings.check(
                values.size() == 1 || attribute.form().repeats(), "it takes one value, and '|' separates several");
        return values;
    }

    private static String value(Attribute attribute, String text) {
        String value = switch (attribute.form()) {
            case DATE -> Dates.toIso(text);
            case GENDER -> gender(text);
            case MARITAL_STATUS -> text.toUpperCase(Locale.ROOT);
            case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.eidasCode(text.toUpperCase(Locale.ROOT));
            default -> text;
        };
        Settings.check(attribute.form().accepts(value), "'" + text + "' is not a valid " + attribute.key());
        return value;
    }

    private static String gender(String text) {
        return Stream.of("Male", "Female", "Unspecified")
                .filter(word ->
                        word.equalsIgnoreCase(text) || word.substring(0, 1).equalsIgnoreCase(text))
                .findFirst()
                .orElse(text);
    }
}
