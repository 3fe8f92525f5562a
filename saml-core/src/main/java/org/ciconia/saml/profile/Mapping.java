package org.ciconia.saml.profile;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.Level.Assurance;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * One party's own names for attributes and levels. Names from eIDAS and STORK are understood without it.
 *
 * @param subject the attribute that names a citizen for good; absent for the NameID
 */
public record Mapping(
        List<Context> contexts,
        List<AttributeRule> rules,
        @Nullable String subject,
        Vocabulary vocabulary) {
    public static final Mapping NONE = onlyNamesOf(Vocabulary.STANDARD);

    public Mapping {
        refuseRepeated(contexts.stream().map(Context::uri).toList());
        refuseRepeated(rules.stream().map(AttributeRule::name).toList());
    }

    static Mapping onlyNamesOf(Vocabulary vocabulary) {
        return new Mapping(List.of(), List.of(), null, vocabulary);
    }

    public record Context(String uri, Level level) {
        public static Context parse(String text) {
            List<String> sides = sidesOf(text, "URI=LEVEL");
            return new Context(sides.get(0), Level.parse(sides.get(1)));
        }
    }

    /** Adds the other mapping's rules wherever this one has none. */
    public Mapping over(Mapping other) {
        return new Mapping(
                Stream.concat(
                                contexts.stream(),
                                other.contexts.stream()
                                        .filter(theirs ->
                                                contexts.stream().noneMatch(own -> own.uri.equals(theirs.uri))))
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
                .map(rule -> rule.read(value))
                .orElseGet(() -> attribute.isStorksOwnName(name)
                        ? StorkValues.decode(attribute, value)
                        : EidasValues.decode(attribute, value));
    }

    /** The URI by which we know the level of this context. */
    String levelUri(String context) {
        return contexts.stream()
                .filter(known -> known.uri.equals(context))
                .map(known -> known.level.uri())
                .findFirst()
                .orElse(context);
    }

    /** The contexts that would satisfy the request, lowest first. They are the IdP's own URIs if it has any, else ours. */
    List<String> contextsFor(Assurance asked) {
        List<String> theirs = contexts.stream()
                .filter(context -> asked.isWithin(context.level, List.of()))
                .sorted(Comparator.comparing(Context::level))
                .map(Context::uri)
                .toList();
        if (!theirs.isEmpty()) {
            return Stream.concat(
                            theirs.stream(),
                            asked.exactly().stream()
                                    .filter(uri -> Level.ofUri(uri).isEmpty()))
                    .toList();
        }
        return asked.exactly().isEmpty()
                ? Stream.of(Level.values())
                        .filter(level -> level.meets(asked.level()))
                        .map(Level::uri)
                        .toList()
                : asked.exactly();
    }

    Optional<AttributeRule> ruleFor(String name) {
        return rules.stream().filter(rule -> rule.name().equals(name)).findFirst();
    }

    static List<String> sidesOf(String text, String form) {
        int at = text.lastIndexOf('=');
        if (at < 1) {
            throw new InvalidInput("'" + text + "' must be written as " + form);
        }
        return List.of(text.substring(0, at).strip(), text.substring(at + 1).strip());
    }

    private static void refuseRepeated(List<String> names) {
        names.stream()
                .filter(name -> Collections.frequency(names, name) > 1)
                .findFirst()
                .ifPresent(name -> {
                    throw new InvalidInput(name + " is mapped twice");
                });
    }
}
