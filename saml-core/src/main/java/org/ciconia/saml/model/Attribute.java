package org.ciconia.saml.model;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The facts about a citizen that can cross a border, each with the form its values take inside Ciconia. */
public enum Attribute {
    IDENTIFIER("eIdentifier", "PersonIdentifier", "[A-Z]{2}/[A-Z]{2}/\\S{1,250}"),
    GIVEN_NAME("givenName", "CurrentGivenName", "\\P{Cc}+"),
    SURNAME("surname", "CurrentFamilyName", "\\P{Cc}+"),
    /** ISO 8601; the day, or day and month, may be unknown. */
    DATE_OF_BIRTH("dateOfBirth", "DateOfBirth", "\\d{4}(-\\d{2}){0,2}"),
    GENDER("gender", "Gender", "Male|Female|Unspecified"),
    NATIONALITY("nationalityCode", "Nationality", "[A-Z]{2}"),
    EMAIL("eMail", "EmailAddress", "[^\\s@]+@[^\\s@]+");

    private final String key;
    private final String eidasName;
    private final Pattern form;

    Attribute(String key, String eidasName, String form) {
        this.key = key;
        this.eidasName = eidasName;
        this.form = Pattern.compile(form);
    }

    /** The name in settings and JSON, which is also STORK's. */
    public String key() {
        return key;
    }

    public String storkUri() {
        return "http://www.stork.gov.eu/1.0/" + key;
    }

    public String eidasUri() {
        return "http://eidas.europa.eu/attributes/naturalperson/" + eidasName;
    }

    public boolean accepts(String value) {
        return form.matcher(value).matches() && (this != DATE_OF_BIRTH || isInCalendar(value));
    }

    /** Whether a citizen can have several at once. A second identifier or birth date would be ambiguous. */
    public boolean repeats() {
        return this != IDENTIFIER && this != DATE_OF_BIRTH && this != GENDER;
    }

    public static Optional<Attribute> find(Function<Attribute, String> naming, String name) {
        return Arrays.stream(values()).filter(a -> naming.apply(a).equals(name)).findFirst();
    }

    /** Reads a name from a setting. */
    public static Attribute parse(String key) {
        return find(Attribute::key, key)
                .orElseThrow(() -> new IllegalArgumentException("'" + key + "' is not an attribute: use one of "
                        + Arrays.stream(values()).map(Attribute::key).toList()));
    }

    private static boolean isInCalendar(String date) {
        try {
            DateTimeFormatter.ISO_LOCAL_DATE.parse((date + "-01-01").substring(0, 10));
            return true;
        } catch (DateTimeParseException e) {
            return false;
        }
    }
}
