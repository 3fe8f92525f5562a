package org.ciconia.saml.profile;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ciconia.saml.metadata.SpRole;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.model.Need;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** Reads attribute statements, the same way for every profile. */
final class AttributeValues {
    private AttributeValues() {}

    static Stream<Xml> attributesOf(Xml assertion) {
        return assertion.children(Ns.SAML, "AttributeStatement").stream()
                .flatMap(statement -> statement.children(Ns.SAML, "Attribute").stream());
    }

    static List<String> named(String name, List<Xml> attributes) {
        return attributes.stream()
                .filter(attribute -> attribute.requireAttribute("Name").equals(name))
                .flatMap(attribute -> attribute.children(Ns.SAML, "AttributeValue").stream())
                .map(Xml::text)
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
    }

    /** Reads only what was asked for: the rest is never looked at, let alone passed on. */
    static Map<Attribute, List<String>> read(List<Attribute> asked, Function<Attribute, List<String>> valuesOf) {
        Map<Attribute, List<String>> found = new EnumMap<>(Attribute.class);
        for (Attribute attribute : asked) {
            List<String> values = valuesOf.apply(attribute);
            if (!values.stream().allMatch(attribute::accepts)) {
                throw new Refusal(Problem.ATTRIBUTE_INVALID, "a well-formed " + attribute.key(), "another form");
            }
            if (values.size() > 1 && !attribute.repeats()) {
                throw new Refusal(Problem.ATTRIBUTE_INVALID, "one " + attribute.key(), values.size());
            }
            found.put(attribute, values);
        }
        return found;
    }

    /** An unknown attribute can be left out only if the requester can do without it. */
    static Need need(Level level, List<SpRole.Requested> requested, Function<Attribute, String> naming) {
        List<Attribute> required = new ArrayList<>();
        List<Attribute> optional = new ArrayList<>();
        for (SpRole.Requested one : requested) {
            Optional<Attribute> known = Attribute.find(naming, one.name());
            if (known.isEmpty() && one.required()) {
                throw new Refusal(Problem.ATTRIBUTE_UNKNOWN, "required attributes that we know", one.name());
            }
            known.ifPresent(one.required() ? required::add : optional::add);
        }
        return new Need(level, required, optional);
    }
}
