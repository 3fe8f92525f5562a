package org.ciconia.saml.model;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;

/** The forms that values take inside Ciconia. Each profile converts to and from these. */
public enum Form {
    IDENTIFIER("[A-Z]{2}/[A-Z]{2}/\\S{1,250}", false),
    /** As an IdP holds it, or as it crosses a border. */
    LEGAL_IDENTIFIER("\\P{Cc}{1,256}", false),
    /** A name may come in two scripts. The Latin one is kept first. */
    NAME("\\P{Cc}+", true),
    TEXT("\\P{Cc}+", true),
    LINES("[\\P{Cc}\\s]+", true),
    /** ISO 8601; the day, or day and month, may be unknown. */
    DATE("\\d{4}(-\\d{2}){0,2}", false),
    GENDER("Male|Female|Unspecified", false),
    /** EL for Greece. */
    COUNTRY("[A-Z]{2}", true),
    /** Four letters name a country that no longer exists. */
    COUNTRY_PAST_OR_PRESENT("[A-Z]{2}|[A-Z]{4}", false),
    EMAIL("[^\\s@]+@[^\\s@]+", true),
    PHONE("\\+\\d[\\d -]{2,24}", true),
    MARITAL_STATUS("[SMPDW]", false),
    /** As {@link Address#value} writes it. */
    ADDRESS("[\\P{Cc}\\n]+", false),
    AGE("\\d{1,3}", false),
    /** See {@link Ages#answer}. */
    AGE_ANSWER("(>=|<)\\d{1,3}", true);

    private final Pattern pattern;
    private final boolean repeats;

    Form(String pattern, boolean repeats) {
        this.pattern = Pattern.compile(pattern);
        this.repeats = repeats;
    }

    public boolean accepts(String value) {
        return pattern.matcher(value).matches() && (this != DATE || isInCalendar(value));
    }

    /** Whether a citizen can have several at once. A second identifier or birth date would be ambiguous. */
    public boolean repeats() {
        return repeats;
    }

    public static boolean isLatin(String text) {
        return text.codePoints()
                .mapToObj(Character.UnicodeScript::of)
                .allMatch(script -> script == Character.UnicodeScript.LATIN
                        || script == Character.UnicodeScript.COMMON
                        || script == Character.UnicodeScript.INHERITED);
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
