package org.ciconia.saml.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Ages;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads attribute statements and requested attributes, the same way for every profile. */
public final class AttributeValues {

    private static final Logger LOG = LoggerFactory.getLogger(AttributeValues.class);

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
        Map<Attribute, List<String>> found = new EnumMap<>(Attribute.class);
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
    public static void refuseRepresentative(List<Xml> attributes) {
        if (attributes.stream()
                .anyMatch(attribute -> attribute
                        .requireAttribute("Name")
                        .matches("http://eidas\\.europa\\.eu/attributes/\\w+/representative/.*"))) {
            throw new Refusal(Problem.REPRESENTATION_UNSUPPORTED, "a person acting for themselves", "a representative");
        }
    }

    /** An unknown attribute can be left out only if the requester can do without it. */
    static Need need(Assurance assurance, List<SpRole.Requested> requested, Profile profile) {
        List<Attribute> required = new ArrayList<>();
        List<Attribute> optional = new ArrayList<>();
        List<Integer> ageLimits = new ArrayList<>();
        for (SpRole.Requested one : requested) {
            Optional<Attribute> known = Attribute.named(one.name())
                    .filter(attribute -> profile.nameOf(attribute).isPresent());
            if (known.isEmpty() && one.required()) {
                throw new Refusal(Problem.ATTRIBUTE_UNKNOWN, "required attributes that we know", one.name());
            }
            known.ifPresent(one.required() ? required::add : optional::add);
            known.filter(Attribute.AGE_OVER::equals).ifPresent(attribute -> ageLimits.addAll(ageLimits(one.values())));
        }
        if (!Ages.areLimits(ageLimits)) {
            throw new Refusal(Problem.REQUEST_INVALID, "at most four ages of at most 120 in isAgeOver", ageLimits);
        }
        return new Need(assurance, required, optional, ageLimits);
    }

    private static List<Integer> ageLimits(List<String> values) {
        if (values.isEmpty() || !values.stream().allMatch(Form.AGE::accepts)) {
            throw new Refusal(Problem.REQUEST_INVALID, "an age as the value of isAgeOver", values);
        }
        return values.stream().map(Integer::valueOf).toList();
    }
}
