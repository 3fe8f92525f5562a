package org.ciconia.saml.profile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ciconia.identity.mapping.Values;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Address.Part;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** Values as STORK writes them. */
public final class StorkValues {
    private static final List<Part> ADDRESS_NEEDS = List.of(Part.COUNTRY, Part.TOWN, Part.POSTCODE, Part.STREET);
    private static final List<Part> ADDRESS_ORDER = List.of(
            Part.COUNTRY,
            Part.STATE,
            Part.MUNICIPALITY,
            Part.TOWN,
            Part.POSTCODE,
            Part.STREET,
            Part.NUMBER,
            Part.APARTMENT);

    private StorkValues() {}

    /** The value as it would be read back, which for an address is less than it was. */
    static Optional<String> carried(Attribute attribute, String value) {
        if (attribute.form() != Form.ADDRESS) {
            return Optional.of(value).filter(same -> attribute.form() != Form.GENDER || !same.equals("Unspecified"));
        }
        Map<Part, String> parts = new HashMap<>(Address.ofValue(value).parts());
        parts.keySet().retainAll(ADDRESS_ORDER);
        boolean whole =
                parts.keySet().containsAll(ADDRESS_NEEDS) && Form.COUNTRY.accepts(parts.getOrDefault(Part.COUNTRY, ""));
        return whole ? Optional.of(new Address(parts).value()) : Optional.empty();
    }

    static void write(Xml element, Attribute attribute, String value) {
        if (attribute.form() == Form.ADDRESS) {
            Map<Part, String> parts = Address.ofValue(value).parts();
            Xml address = element.add(Ns.SAML, "AttributeValue");
            ADDRESS_ORDER.forEach(part -> Optional.ofNullable(parts.get(part))
                    .ifPresent(text ->
                            address.add(Ns.STORK, part.stork(), part == Part.COUNTRY ? Country.isoCode(text) : text)));
        } else if (attribute.form() != Form.AGE_ANSWER || Ages.isReached(value)) {
            // If the citizen has reached the age, STORK repeats the limit as the value. Otherwise it sends no value.
            element.add(
                    Ns.SAML,
                    "AttributeValue",
                    switch (attribute.form()) {
                        case DATE -> value.replace("-", "");
                        case GENDER -> value.substring(0, 1);
                        case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.isoCode(value);
                        case AGE_ANSWER -> String.valueOf(Ages.threshold(value));
                        default -> value;
                    });
        }
    }

    public static String decode(Attribute attribute, Xml value) {
        String text = value.text();
        return switch (attribute.form()) {
            // yyyyMMdd, yyyyMM or yyyy: a dash before the month and before the day.
            case DATE -> Values.withoutUnknownParts(text.replaceAll("(?<=^\\d{4}|^\\d{6})(?=\\d)", "-"));
            case GENDER -> Map.of("M", "Male", "F", "Female").getOrDefault(text, text);
            case IDENTIFIER -> text.replaceAll("[\\r\\n]", "");
            case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.eidasCode(text);
            case AGE_ANSWER -> ">=" + text;
            case ADDRESS ->
                Address.of(
                                Part::stork,
                                value.children().stream()
                                        .collect(Collectors.toMap(
                                                Xml::name, Xml::text, (one, other) -> one + " " + other)))
                        .value();
            default -> text;
        };
    }
}
