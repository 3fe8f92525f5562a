package org.ciconia.saml.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads attribute statements, the same way for every profile. */
public final class AttributeValues {

    private static final Logger LOG = LoggerFactory.getLogger(AttributeValues.class);

    private static final Pattern OF_REPRESENTATIVE =
            Pattern.compile("http://eidas\\.europa\\.eu/attributes/\\w+/representative/.*");

    private AttributeValues() {}

    public static List<Xml> attributesOf(Xml assertion) {
        return assertion.inside(Ns.SAML, "AttributeStatement", Ns.SAML, "Attribute");
    }

    /** An optional attribute that cannot be read is left out, so that an odd phone number costs nobody their login. */
    static Map<Attribute, List<String>> readFor(
            Need asked,
            List<Xml> attributes,
            Function<String, Optional<Attribute>> naming,
            BiFunction<Attribute, Xml, String> decoder) {
        Map<Attribute, List<String>> found = read(attributes, asked.required(), naming, decoder);
        found.putAll(representativeIn(attributes, naming, decoder));
        for (Attribute optional : asked.optional()) {
            try {
                found.putAll(read(attributes, List.of(optional), naming, decoder));
            } catch (Refusal refusal) {
                LOG.warn("The optional {} is left out. {}", optional.key(), refusal.sentence());
            }
        }
        return found;
    }

    /** Reads only what was asked for: the rest is never looked at, let alone passed on. */
    public static Map<Attribute, List<String>> read(
            List<Xml> attributes, List<Attribute> asked, BiFunction<Attribute, Xml, String> decoder) {
        return read(attributes, asked, Attribute::named, decoder);
    }

    static Map<Attribute, List<String>> read(
            List<Xml> attributes,
            List<Attribute> asked,
            Function<String, Optional<Attribute>> naming,
            BiFunction<Attribute, Xml, String> decoder) {
        Map<Attribute, List<String>> found = new HashMap<>();
        for (Xml element : attributes) {
            naming.apply(element.requireAttribute("Name"))
                    .filter(asked::contains)
                    .ifPresent(attribute -> element.children(Ns.SAML, "AttributeValue").stream()
                            .filter(value -> !value.text().isEmpty())
                            .map(value -> decoder.apply(attribute, value))
                            .filter(value -> !value.isEmpty())
                            .forEach(found.computeIfAbsent(attribute, none -> new ArrayList<>())::add));
        }
        found.replaceAll(AttributeValues::checked);
        return found;
    }

    private static List<String> checked(Attribute attribute, List<String> read) {
        List<String> values = read.stream()
                .distinct()
                .sorted(Comparator.comparing(value -> !Form.isLatin(value)))
                .toList();
        if (!values.stream().allMatch(attribute.form()::accepts)) {
            throw new Refusal(Problem.ATTRIBUTE_INVALID, "a well-formed " + attribute.key(), "another form");
        }
        if (values.size() > 1 && !attribute.form().repeats()) {
            throw new Refusal(Problem.ATTRIBUTE_INVALID, "one " + attribute.key(), values.size());
        }
        return values;
    }

    /** The other attributes then describe someone who did not sign in, so dropping these would mislead the service. */
    private static Map<Attribute, List<String>> representativeIn(
            List<Xml> attributes,
            Function<String, Optional<Attribute>> naming,
            BiFunction<Attribute, Xml, String> decoder) {
        Map<Attribute, List<String>> found = read(attributes, Attribute.REPRESENTATIVE, naming, decoder);
        found.values().removeIf(List::isEmpty);
        if (found.isEmpty()
                && attributes.stream()
                        .anyMatch(attribute -> !attribute.text().isEmpty()
                                && OF_REPRESENTATIVE
                                        .matcher(attribute.requireAttribute("Name"))
                                        .matches())) {
            throw new Refusal(
                    Problem.ATTRIBUTE_MISSING,
                    "the identifier and name of the representative",
                    "only other attributes of theirs");
        }
        return found;
    }
}
