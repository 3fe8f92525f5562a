package org.ciconia.identity.mapping;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.problem.Refusal;

/** For the report of a test login: how an attribute that came might be mapped. */
public final class Suggestions {
    /** Tried in order on a name's last part, in lower case and letters only. */
    private static final List<Map.Entry<String, Attribute>> GUESSES = List.of(
            Map.entry(".*(given|first|fore)names?|nombre|vorname", Attribute.GIVEN_NAME),
            Map.entry(".*(sur|family|last)name|sn|apellidos?|nachname", Attribute.SURNAME),
            Map.entry(".*(dateofbirth|birthdate|birthday)|dob", Attribute.DATE_OF_BIRTH),
            Map.entry(".*mail(address)?", Attribute.EMAIL),
            Map.entry(".*gender|sex", Attribute.GENDER),
            Map.entry(".*(nationality|citizenship)", Attribute.NATIONALITY));

    private Suggestions() {}

    public static String forUnknown(String name, String friendlyName) {
        return Stream.of(name, friendlyName)
                .map(text ->
                        text.replaceAll(".*[/:]", "").toLowerCase(Locale.ROOT).replaceAll("[^a-z]", ""))
                .flatMap(word -> GUESSES.stream().filter(entry -> word.matches(entry.getKey())))
                .map(entry ->
                        "Perhaps attributes: " + name + "=" + entry.getValue().key())
                .findFirst()
                .orElse("It is not passed on.");
    }

    public static String forUnreadable(String name, Attribute ours, Refusal refusal) {
        return refusal.sentence()
                + (ours.form() == Attribute.Form.DATE
                        ? " Give its form, as in attributes: " + name + "=dateOfBirth:dd/MM/yyyy"
                        : "");
    }
}
