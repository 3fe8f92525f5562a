package org.ciconia.saml.profile;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.Suggestions;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.identity.problem.TestReport;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** For a test login: each attribute that came, what became of it, and how an unknown one might be mapped. */
public record ReceivedAttributes(Profile profile) {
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
                    name, ours.key(), values, List.of(), Suggestions.forUnreadable(name, ours, refusal));
        }
    }

    private static String suggestion(String name, String friendlyName) {
        return Stream.of(Preset.values())
                .flatMap(preset -> preset.mapping().attributeNamed(name).stream()
                        .map(ours -> "The preset " + preset.name().toLowerCase(Locale.ROOT) + " maps it to "
                                + ours.key() + "."))
                .findFirst()
                .orElseGet(() -> Suggestions.forUnknown(name, friendlyName));
    }
}
