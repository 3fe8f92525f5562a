package org.ciconia.saml.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ciconia.saml.model.Address;
import org.ciconia.saml.model.Address.Part;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;

/** Values as eIDAS writes them. Plain SAML borrows these forms. */
public final class EidasValues {
    private static final XmlGate FRAGMENTS = new XmlGate(64 * 1024, 8);
    private static final Pattern PREFIX = Pattern.compile("(</?)[\\w.-]+:");

    private EidasValues() {}

    public static String decode(Attribute attribute, Xml value) {
        String text = value.text();
        return switch (attribute.form()) {
            case ADDRESS -> address(text).value();
            // xsd:date may name a zone, which says nothing about a birthday.
            case DATE -> text.replaceFirst("(?<=^\\d{4}-\\d{2}-\\d{2})(Z|[+-]\\d{2}:\\d{2})$", "");
            case GENDER -> text.equals("Not Specified") ? "Unspecified" : text;
            case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.eidasCode(text);
            default -> text;
        };
    }

    static String encode(Attribute attribute, String value) {
        if (attribute.form() != Form.ADDRESS) {
            return value;
        }
        Map<Part, String> parts = new EnumMap<>(Part.class);
        parts.putAll(Address.ofValue(value).parts());
        // eIDAS has one part for everything that finds the door.
        Optional.ofNullable(parts.get(Part.APARTMENT))
                .ifPresent(door -> parts.merge(Part.NUMBER, door, (number, flat) -> number + ", " + flat));
        String fragment = parts.entrySet().stream()
                .filter(part -> !part.getKey().eidas().isEmpty())
                .map(part -> element(part.getKey().eidas(), part.getValue()))
                .collect(Collectors.joining());
        return Base64.getEncoder().encodeToString(fragment.getBytes(UTF_8));
    }

    private static String element(String name, String text) {
        return "<eidas:" + name + ">"
                + text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</eidas:" + name + ">";
    }

    /** Base64 of sibling elements with no root, under a prefix that is never declared. */
    private static Address address(String base64) {
        try {
            String fragment = PREFIX.matcher(new String(Base64.getMimeDecoder().decode(base64), UTF_8))
                    .replaceAll("$1");
            Xml root = FRAGMENTS.document(("<address>" + fragment + "</address>").getBytes(UTF_8));
            if (root.children().isEmpty()) {
                throw new IllegalArgumentException("no element");
            }
            return Address.of(
                    Part::eidas,
                    root.children().stream()
                            .collect(Collectors.toMap(Xml::name, Xml::text, (one, other) -> one + " " + other)));
        } catch (IllegalArgumentException | Refusal e) {
            throw new Refusal(Problem.ATTRIBUTE_INVALID, "an address as XML elements in base64", "another form");
        }
    }
}
