package org.ciconia.saml.profile;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** For a test login: each attribute that came, what became of it, and how an unknown one might be mapped. */
public record ReceivedAttributes(Profile profile) {
    /** Tried in order on a name's last part, in lower case and letters only. */
    private static final List<Map.Entry<String, Attribute>> GUESSES = List.of(
            Map.entry(".*(given|first|fore)names?|nombre|vorname", Attribute.GIVEN_NAME),
            Map.entry(".*(sur|family|last)name|sn|apellidos?|nachname", Attribute.SURNAME),
            Map.entry(".*(dateofbirth|birthdate|birthday)|dob", Attribute.DATE_OF_BIRTH),
            Map.entry(".*mail(address)?", Attribute.EMAIL),
            Map.entry(".*gender|sex", Attribute.GENDER),
            Map.entry(".*(nationality|citizenship)", Attribute.NATIONALITY));

    public List<TestReport.Received> in(Xml assertion) {
        return Assertion.attributesOf(assertion).stream().map(this::received).toList();
    }

    private TestReport.Received received(Xml element) {
        Mapping mapping =
                profile instanceof PlainProfile plain ? plain.mapping() : Mapping.onlyNamesOf(profile.vocabulary());
        String name = element.attribute("Name").orElse("");
        List<String> values = element.children(Ns.SAML, "AttributeValue").stream()
                .map(Xml::text)
                .toList();
        Attribute ours = mapping.attributeNamed(name).orElse(null);
        if (ours == null) {
            String role = StorkProfile.isLevel(name)
                    ? "level"
                    : mapping.subjectAttribute()
                            .filter(name::equals)
                            .map(same -> "subject")
                            .orElse(null);
            return new TestReport.Received(
                    name,
                    role,
                    values,
                    List.of(),
                    role == null
                            ? suggestion(name, element.attribute("FriendlyName").orElse(""))
                            : null);
        }
        try {
            List<String> read = Assertion.read(
                            List.of(element),
                            List.of(ours),
                            mapping::attributeNamed,
                            profile instanceof StorkProfile ? StorkValues::decode : mapping::decode)
                    .getOrDefault(ours, List.of());
            return new TestReport.Received(name, ours.key(), values, read, null);
        } catch (Refusal refusal) {
            return new TestReport.Received(
                    name,
                    ours.key(),
                    values,
                    List.of(),
                    refusal.sentence()
                            + (ours.form() == Form.DATE
                                    ? " Give its form, as in attributes: " + name + "=dateOfBirth:dd/MM/yyyy"
                                    : ""));
        }
    }

    private static String suggestion(String name, String friendlyName) {
        Optional<String> guess = Stream.of(name, friendlyName)
                .map(text ->
                        text.replaceAll(".*[/:]", "").toLowerCase(Locale.ROOT).replaceAll("[^a-z]", ""))
                .flatMap(word -> GUESSES.stream().filter(entry -> word.matches(entry.getKey())))
                .map(entry ->
                        "Perhaps attributes: " + name + "=" + entry.getValue().key())
                .findFirst();
        return Stream.of(Preset.values())
                .flatMap(preset -> preset.mapping().attributeNamed(name).stream()
                        .map(ours -> "The preset " + preset.name().toLowerCase(Locale.ROOT) + " maps it to "
                                + ours.key() + "."))
                .findFirst()
                .or(() -> guess)
                .orElse("It is not passed on.");
    }
}
