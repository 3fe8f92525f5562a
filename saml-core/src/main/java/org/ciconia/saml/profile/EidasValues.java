package org.ciconia.saml.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ciconia.identity.mapping.Values;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Address.Part;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;

/** Values as eIDAS writes them. Plain SAML borrows these forms. */
public final class EidasValues {
    private static final XmlGate FRAGMENTS = new XmlGate(64 * 1024, 8);
    private static final Pattern PREFIX = Pattern.compile("(</?)[\\w.-]+:");

    /** The EU's node escapes nothing in an address. This finds each & and < that begins neither a reference nor a tag. */
    private static final Pattern UNESCAPED =
            Pattern.compile("&(?!(?:amp|lt|gt|quot|apos|#\\d{1,7}|#x\\p{XDigit}{1,6});)|<(?![/!?\\p{L}])");

    private EidasValues() {}

    public static String decode(Attribute attribute, Xml value) {
        return attribute.form() == Form.ADDRESS
                ? address(value.text()).value()
                : Values.tidied(attribute, value.text());
    }

    static String encode(Attribute attribute, String value) {
        return encode(attribute, value, false);
    }

    /** @param forEuNode it takes the text between an address's tags as it stands, so an escaped ampersand would show */
    static String encode(Attribute attribute, String value, boolean forEuNode) {
        if (attribute.form() != Form.ADDRESS) {
            return value;
        }
        Map<Part, String> parts = new EnumMap<>(Part.class);
        parts.putAll(Address.ofValue(value).parts());
        // eIDAS has one part for the house number and the apartment together.
        Optional.ofNullable(parts.get(Part.APARTMENT))
                .ifPresent(door -> parts.merge(Part.NUMBER, door, (number, flat) -> number + ", " + flat));
        String fragment = parts.entrySet().stream()
                .filter(part -> !part.getKey().eidas().isEmpty())
                .map(part -> element(part.getKey().eidas(), part.getValue()))
                .collect(Collectors.joining());
        return Base64.getEncoder()
                .encodeToString((forEuNode ? fragment.replace("&amp;", "&") : fragment).getBytes(UTF_8));
    }

    private static String element(String name, String text) {
        return "<eidas:" + name + ">"
                + text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</eidas:" + name + ">";
    }

    /** Base64 of sibling elements with no root, under a prefix that is never declared. */
    private static Address address(String base64) {
        try {
            String sent = new String(Base64.getMimeDecoder().decode(base64), UTF_8);
            String fragment = UNESCAPED
                    .matcher(PREFIX.matcher(sent).replaceAll("$1"))
                    .replaceAll(sign -> sign.group().equals("&") ? "&amp;" : "&lt;");
            Xml root = FRAGMENTS.document(("<address>" + fragment + "</address>").getBytes(UTF_8));
            if (root.children().isEmpty()) {
                throw new InvalidInput("no element");
            }
            return Address.of(
                    Part::eidas,
                    root.children().stream()
                            .collect(Collectors.toMap(Xml::name, Xml::text, (one, other) -> one + " " + other)));
        } catch (IllegalArgumentException | Refusal e) {
            throw new Refusal(ErrorCode.ATTRIBUTE_INVALID, "an address as XML elements in base64", "another form");
        }
    }
}
