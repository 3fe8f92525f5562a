package org.ciconia.oidc.claims;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.model.Address;
import org.ciconia.identity.model.Address.Part;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** What a provider says of a citizen, as JSON. A name with dots may lead into an object. */
public record ClaimValues(Map<String, Object> json) {
    private static final Set<String> OTHER_GENDERS = Set.of("other", "diverse", "unknown");
    private static final Map<Part, String> ADDRESS = Map.of(
            Part.STREET,
            "street_address",
            Part.NUMBER,
            "house_number",
            Part.TOWN,
            "locality",
            Part.STATE,
            "region",
            Part.POSTCODE,
            "postal_code");

    /** The claim at the top of the JSON that holds this one. The dots of a URI's host, or of a URN, lead nowhere. */
    public static String topOf(String name) {
        int dot = name.indexOf('.', name.lastIndexOf('/') + 1);
        return dot < 1 || name.startsWith("urn:") ? name : name.substring(0, dot);
    }

    /** Adds the other's claims wherever this has none. A claim is unverified if either says so. */
    public ClaimValues over(Map<String, Object> other) {
        Map<String, Object> all = new LinkedHashMap<>(json);
        other.forEach((name, value) -> {
            if (all.get(name) == null || (name.endsWith("_verified") && isFalse(value))) {
                all.put(name, value);
            }
        });
        return new ClaimValues(all);
    }

    public Optional<Object> find(String name) {
        return find(json, name);
    }

    /** A name for the citizen may be a whole number, but not a list, because it would be unclear which one counts. One that
     * nobody has checked could be anyone's. */
    public Optional<String> identifier(String name) {
        return find(name)
                .filter(value -> !isUnverified(name))
                .filter(value -> value instanceof String || value instanceof Long)
                .map(String::valueOf)
                .filter(text -> !text.isBlank());
    }

    /** Whether the provider says that nobody has checked it, as in {@code email_verified}. */
    boolean isUnverified(String name) {
        return find(name + "_verified").filter(ClaimValues::isFalse).isPresent();
    }

    /** In our own forms. Empty if there is no such claim, or it is unverified. */
    List<String> read(AttributeRule rule) {
        if (rule.attribute().isOfRepresentative()
                && isUnverified(rule.name())
                && find(rule.name()).isPresent()) {
            // Without it, the representative would pass as the person.
            throw new Refusal(ErrorCode.ATTRIBUTE_INVALID, rule.name() + " as a verified claim", "an unverified one");
        }
        return find(rule.name()).filter(value -> !isUnverified(rule.name())).stream()
                .<Object>flatMap(value -> value instanceof List<?> list ? list.stream() : Stream.of(value))
                .filter(Objects::nonNull)
                .map(value -> read(rule, value))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    @Override
    public String toString() {
        return "Claims " + json.keySet();
    }

    private static boolean isFalse(Object flag) {
        return String.valueOf(flag).equalsIgnoreCase("false");
    }

    private static Optional<Object> find(Map<?, ?> object, String name) {
        Optional<Object> found = Optional.ofNullable(object.get(name));
        for (int dot = name.indexOf('.'); dot > 0 && found.isEmpty(); dot = name.indexOf('.', dot + 1)) {
            if (object.get(name.substring(0, dot)) instanceof Map<?, ?> inner) {
                found = find(inner, name.substring(dot + 1));
            }
        }
        return found;
    }

    private static String read(AttributeRule rule, Object value) {
        Form form = rule.attribute().form();
        if (form == Form.ADDRESS) {
            return address(rule.name(), value).value();
        }
        // ISO 5218 gives gender as a number.
        String text = form == Form.GENDER && value instanceof Long code ? code.toString() : text(rule.name(), value);
        if (form == Form.GENDER && rule.form() == null && OTHER_GENDERS.contains(text.toLowerCase(Locale.ROOT))) {
            return "Unspecified";
        }
        return text.isEmpty() ? text : rule.read(text);
    }

    private static Address address(String name, Object value) {
        if (!(value instanceof Map<?, ?> object)) {
            throw wrongType(name, "an object", value);
        }
        Function<String, Optional<String>> member =
                key -> Optional.ofNullable(object.get(key)).map(part -> text(name + "." + key, part));
        Map<Part, String> parts = new EnumMap<>(Part.class);
        ADDRESS.forEach((part, key) -> member.apply(key).ifPresent(text -> parts.put(part, text)));
        member.apply("country").flatMap(ClaimValues::countryCode).ifPresent(code -> parts.put(Part.COUNTRY, code));
        if (parts.isEmpty() && member.apply("formatted").isPresent()) {
            throw new Refusal(ErrorCode.ATTRIBUTE_INVALID, "the parts of " + name, "only its formatted text");
        }
        return new Address(parts);
    }

    /** OpenID Connect allows a country's name here, and STORK and eIDAS only its code. */
    private static Optional<String> countryCode(String text) {
        return text.matches("[A-Za-z]{2}")
                ? Optional.of(text.toUpperCase(Locale.ROOT))
                : Stream.of(Locale.getISOCountries())
                        .filter(code -> Country.of(code).nameIn(Locale.ENGLISH).equalsIgnoreCase(text))
                        .findFirst();
    }

    private static String text(String name, Object value) {
        if (value instanceof String text) {
            return text.strip();
        }
        throw wrongType(name, "a string", value);
    }

    private static Refusal wrongType(String name, String expected, Object value) {
        return new Refusal(ErrorCode.ATTRIBUTE_INVALID, name + " as " + expected, typeOf(value));
    }

    private static String typeOf(Object value) {
        if (value instanceof Map || value instanceof List) {
            return value instanceof Map ? "an object" : "an array";
        }
        if (value instanceof Number) {
            return "a number";
        }
        return value instanceof Boolean ? "a boolean" : "a string";
    }
}
