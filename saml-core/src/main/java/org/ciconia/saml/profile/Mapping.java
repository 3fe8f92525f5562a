package org.ciconia.saml.profile;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.saml.model.Assurance;
import org.ciconia.saml.model.Attribute;
import org.ciconia.saml.model.Country;
import org.ciconia.saml.model.Form;
import org.ciconia.saml.model.Level;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Xml;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * How one national IdP's names become ours. Names from eIDAS and STORK are understood without it.
 *
 * @param subject the attribute that names a citizen for good; absent for the NameID
 */
public record Mapping(
        List<Context> contexts, List<Rule> rules, @Nullable String subject) {
    public static final Mapping NONE = new Mapping(List.of(), List.of(), null);

    /** Words, letters and the numbers of ISO 5218. */
    private static final Map<String, String> GENDERS = Map.of(
            "m",
            "Male",
            "male",
            "Male",
            "1",
            "Male",
            "f",
            "Female",
            "female",
            "Female",
            "2",
            "Female",
            "0",
            "Unspecified",
            "9",
            "Unspecified",
            "x",
            "Unspecified",
            "unspecified",
            "Unspecified");

    public Mapping {
        refuseRepeated(contexts.stream().map(Context::uri).toList());
        refuseRepeated(rules.stream().map(Rule::name).toList());
    }

    public record Context(String uri, Level level) {
        public static Context parse(String text) {
            List<String> sides = sidesOf(text, "URI=LEVEL");
            return new Context(sides.get(0), Level.parse(sides.get(1)));
        }
    }

    /** @param datePattern absent for ISO 8601 */
    public record Rule(
            String name, Attribute attribute, @Nullable String datePattern) {
        public static Rule parse(String text) {
            List<String> sides = sidesOf(text, "THEIRS=OURS");
            String[] ours = sides.get(1).split(":", 2);
            Rule rule =
                    new Rule(sides.get(0), Attribute.parse(ours[0].strip()), ours.length == 1 ? null : ours[1].strip());
            if (rule.attribute == Attribute.IDENTIFIER
                    || rule.attribute.source().isPresent()) {
                throw new IllegalArgumentException("the node works out " + rule.attribute.key() + " itself, from "
                        + rule.attribute.source().map(Attribute::key).orElse("what 'subject' names"));
            }
            if (rule.datePattern != null
                    && (rule.attribute.form() != Form.DATE || !keepsWholeDates(rule.datePattern))) {
                throw new IllegalArgumentException(
                        "only a date takes a form, with day, month and four digits of the year, such as dd/MM/yyyy");
            }
            return rule;
        }

        String read(String value) {
            return switch (attribute.form()) {
                case GENDER -> GENDERS.getOrDefault(value.toLowerCase(Locale.ROOT), value);
                case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.eidasCode(value.toUpperCase(Locale.ROOT));
                case DATE -> datePattern == null ? value : date(value, datePattern);
                default -> value;
            };
        }

        private static String date(String value, String pattern) {
            try {
                return LocalDate.parse(value, formatter(pattern)).toString();
            } catch (DateTimeException e) {
                throw new Refusal(Problem.ATTRIBUTE_INVALID, "a date as " + pattern, "another form");
            }
        }

        private static boolean keepsWholeDates(String pattern) {
            LocalDate sample = LocalDate.of(1984, 3, 29);
            try {
                return LocalDate.parse(sample.format(formatter(pattern)), formatter(pattern))
                        .equals(sample);
            } catch (DateTimeException | IllegalArgumentException e) {
                return false;
            }
        }

        private static DateTimeFormatter formatter(String pattern) {
            return DateTimeFormatter.ofPattern(pattern.replace('y', 'u'), Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
        }
    }

    /** With whatever the other says that this one does not. */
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
                                                .noneMatch(own -> own.attribute == theirs.attribute
                                                        || own.name.equals(theirs.name))))
                        .toList(),
                subject == null ? other.subject : subject);
    }

    public Optional<Attribute> attributeNamed(String name) {
        return ruleFor(name).map(Rule::attribute).or(() -> Attribute.named(name));
    }

    /** Absent if the NameID is the subject. */
    public Optional<String> subjectAttribute() {
        return Optional.ofNullable(subject).filter(name -> !name.equalsIgnoreCase("NameID"));
    }

    String decode(Attribute attribute, Xml value) {
        String name =
                ((Element) value.dom().getParentNode()).getAttribute("Name").strip();
        // Under a name that only STORK has, values have the same form as elsewhere in this profile.
        boolean inStorksForm = attribute.storkUri().filter(name::equals).isPresent()
                && attribute.eidasUri().isPresent();
        return ruleFor(name)
                .map(rule -> rule.read(EidasValues.decode(attribute, value)))
                .orElseGet(() ->
                        inStorksForm ? StorkValues.decode(attribute, value) : EidasValues.decode(attribute, value));
    }

    /** The URI by which we know the level of this context. */
    String levelUri(String context) {
        return contexts.stream()
                .filter(known -> known.uri.equals(context))
                .map(known -> known.level.uri())
                .findFirst()
                .orElse(context);
    }

    /** Those that would do, lowest first: in the IdP's own words where it has any, else in ours. */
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

    private Optional<Rule> ruleFor(String name) {
        return rules.stream().filter(rule -> rule.name.equals(name)).findFirst();
    }

    private static List<String> sidesOf(String text, String form) {
        int at = text.lastIndexOf('=');
        if (at < 1) {
            throw new IllegalArgumentException("'" + text + "' must be written as " + form);
        }
        return List.of(text.substring(0, at).strip(), text.substring(at + 1).strip());
    }

    private static void refuseRepeated(List<String> names) {
        names.stream()
                .filter(name -> Collections.frequency(names, name) > 1)
                .findFirst()
                .ifPresent(name -> {
                    throw new IllegalArgumentException(name + " is mapped twice");
                });
    }
}
