package org.ciconia.mock.citizen;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Identity;
import org.ciconia.saml.model.Level;
import org.ciconia.tables.Row;
import org.ciconia.tables.Tables;
import org.ciconia.web.settings.Settings;

/** Reads invented citizens from a YAML or CSV file, or says which line is wrong and why. */
public final class CitizenFile {
    private static final List<String> REQUIRED = List.of("country", "username", "password", "level");
    private static final List<Attribute> ATTRIBUTES = Arrays.stream(Attribute.values())
            .filter(attribute -> attribute != Attribute.IDENTIFIER)
            .toList();
    private static final List<String> COLUMNS = Stream.concat(
                    REQUIRED.stream(), ATTRIBUTES.stream().map(Attribute::key))
            .toList();

    private CitizenFile() {}

    public static List<Citizen> read(Path file) {
        Map<String, Citizen> citizens = new LinkedHashMap<>();
        for (Row row : Tables.read(file, REQUIRED)) {
            row.refuseColumnsOtherThan(COLUMNS);
            Citizen citizen = citizen(row);
            if (citizens.put(citizen.country() + "/" + citizen.username(), citizen) != null) {
                throw row.problem("the username '" + citizen.username() + "' is already used in " + citizen.country());
            }
        }
        return List.copyOf(citizens.values());
    }

    private static Citizen citizen(Row row) {
        Map<Attribute, List<String>> values = new EnumMap<>(Attribute.class);
        for (Attribute attribute : ATTRIBUTES) {
            row.optional(attribute.key(), text -> value(attribute, text))
                    .ifPresent(value -> values.put(attribute, List.of(value)));
        }
        return new Citizen(
                row.required("country", text -> Settings.country(text, "it")),
                row.required("username", Citizen::normalise),
                row.required("password", Function.identity()),
                new Identity(row.required("level", Level::parse), values));
    }

    private static String value(Attribute attribute, String text) {
        String value = switch (attribute) {
            case DATE_OF_BIRTH -> Dates.toIso(text);
            case GENDER -> gender(text);
            case NATIONALITY -> text.toUpperCase(Locale.ROOT);
            default -> text;
        };
        Settings.check(attribute.accepts(value), "'" + text + "' is not a valid " + attribute.key());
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
