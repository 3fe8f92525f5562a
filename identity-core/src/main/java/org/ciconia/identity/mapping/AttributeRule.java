package org.ciconia.identity.mapping;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.model.Ages;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.problem.InvalidInput;
import org.jspecify.annotations.Nullable;

/**
 * A party's own name for an attribute, written as {@code THEIRS=OURS} or {@code THEIRS=OURS:FORM}.
 *
 * @param form how a date is written, the three words for gender, or the ages to check; absent for our own form
 */
public record AttributeRule(
        String name, Attribute attribute, @Nullable String form) {
    private static final List<String> OUR_GENDERS = List.of("Male", "Female", "Unspecified");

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

    public static AttributeRule parse(String text, Vocabulary vocabulary) {
        List<String> sides = Rules.sidesOf(text, "THEIRS=OURS");
        String[] ours = sides.get(1).split(":", 2);
        AttributeRule rule = new AttributeRule(
                sides.get(0), vocabulary.parse(ours[0].strip()), ours.length == 1 ? null : ours[1].strip());
        if (!rule.hasUsableForm()) {
            throw new InvalidInput(
                    switch (rule.attribute.form()) {
                        case DATE ->
                            "the form of a date needs day, month and four digits of the year, such as dd/MM/yyyy";
                        case GENDER ->
                            "the form of gender is the words for male, female and unspecified, such as M/F/X";
                        case AGE_ANSWER -> "isAgeOver needs one to four ages, as in adult=isAgeOver:18";
                        default -> "only a date, gender and isAgeOver take a form";
                    });
        }
        return rule;
    }

    /** An IdP cannot supply what the node works out. */
    public AttributeRule forIdp() {
        if (attribute.equals(Attribute.IDENTIFIER) || attribute.source().isPresent()) {
            throw new InvalidInput("the node works out " + attribute.key() + " itself, from "
                    + attribute.source().map(Attribute::key).orElse("what 'subject' names"));
        }
        return this;
    }

    /** For any attribute but an address, which each protocol reads in its own way. */
    public String read(String text) {
        if (attribute.form() == Form.DATE && form != null) {
            return new DateForm(form).read(text);
        }
        String value = Values.tidied(attribute, text);
        return switch (attribute.form()) {
            case GENDER ->
                words().contains(value)
                        ? OUR_GENDERS.get(words().indexOf(value))
                        : GENDERS.getOrDefault(value.toLowerCase(Locale.ROOT), value);
            case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.eidasCode(value.toUpperCase(Locale.ROOT));
            default -> value;
        };
    }

    /** Empty if this form cannot say the value. */
    public Optional<String> write(String value) {
        if (form == null) {
            boolean country = attribute.form() == Form.COUNTRY || attribute.form() == Form.COUNTRY_PAST_OR_PRESENT;
            // Only eIDAS calls Greece EL.
            return Optional.of(
                    country && attribute.eidasUri().filter(name::equals).isEmpty() ? Country.isoCode(value) : value);
        }
        return switch (attribute.form()) {
            case DATE -> new DateForm(form).write(value);
            case GENDER -> Optional.of(words().get(OUR_GENDERS.indexOf(value)));
            default ->
                Optional.of(value)
                        .filter(answer ->
                                words().stream().anyMatch(age -> Integer.parseInt(age) == Ages.threshold(answer)));
        };
    }

    /** The ages that a service wants checked under this name. */
    public List<String> ages() {
        return attribute.form() == Form.AGE_ANSWER ? words() : List.of();
    }

    private boolean hasUsableForm() {
        return switch (attribute.form()) {
            case DATE -> form == null || new DateForm(form).keepsWholeDates();
            case GENDER ->
                form == null
                        || words().stream()
                                        .filter(word -> !word.isEmpty())
                                        .distinct()
                                        .count()
                                == OUR_GENDERS.size();
            case AGE_ANSWER ->
                form != null
                        && words().stream().allMatch(Form.AGE::accepts)
                        && Ages.areLimits(words().stream().map(Integer::valueOf).toList());
            default -> form == null;
        };
    }

    private List<String> words() {
        return form == null
                ? List.of()
                : Stream.of(form.split("/", -1)).map(String::strip).toList();
    }
}
