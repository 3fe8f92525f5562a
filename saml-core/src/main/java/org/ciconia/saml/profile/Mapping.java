package org.ciconia.saml.profile;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.mapping.Rules;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * One party's own names for attributes and levels. Names from eIDAS and STORK are understood without it.
 *
 * @param subject the attribute that names a citizen for good; absent for the NameID
 */
public record Mapping(
        List<LevelRule> contexts,
        List<AttributeRule> rules,
        @Nullable String subject,
        Vocabulary vocabulary) {
    public static final Mapping NONE = onlyNamesOf(Vocabulary.STANDARD);

    public Mapping {
        Rules.refuseRepeated(contexts.stream().map(LevelRule::uri).toList());
        Rules.refuseRepeated(rules.stream().map(AttributeRule::name).toList());
    }

    static Mapping onlyNamesOf(Vocabulary vocabulary) {
        return new Mapping(List.of(), List.of(), null, vocabulary);
    }

    /** Adds the other mapping's rules wherever this one has none. */
    public Mapping over(Mapping other) {
        return new Mapping(
                Stream.concat(
                                contexts.stream(),
                                other.contexts.stream()
                                        .filter(theirs -> contexts.stream()
                                                .noneMatch(own -> own.uri().equals(theirs.uri()))))
                        .toList(),
                Stream.concat(
                                rules.stream(),
                                other.rules.stream()
                                        .filter(theirs -> rules.stream()
                                                .noneMatch(
                                                        own -> own.attribute().equals(theirs.attribute())
                                                                || own.name().equals(theirs.name()))))
                        .toList(),
                subject == null ? other.subject : subject,
                vocabulary);
    }

    public Optional<Attribute> attributeNamed(String name) {
        return ruleFor(name).map(AttributeRule::attribute).or(() -> vocabulary.named(name));
    }

    /** Absent if the NameID is the subject. */
    public Optional<String> subjectAttribute() {
        return Optional.ofNullable(subject).filter(name -> !name.equalsIgnoreCase("NameID"));
    }

    String decode(Attribute attribute, Xml value) {
        String name =
                ((Element) value.dom().getParentNode()).getAttribute("Name").strip();
        return ruleFor(name)
                .map(rule -> attribute.form() == Attribute.Form.ADDRESS
                        ? EidasValues.decode(attribute, value)
                        : rule.read(value.text()))
                .orElseGet(() -> attribute.isStorksOwnName(name)
                        ? StorkValues.decode(attribute, value)
                        : EidasValues.decode(attribute, value));
    }

    Optional<AttributeRule> ruleFor(String name) {
        return rules.stream().filter(rule -> rule.name().equals(name)).findFirst();
    }
}
