package org.ciconia.identity.mapping;

import java.util.Comparator;
import java.util.List;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Attribute.Form;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;

/** Brings the values that others send into our own forms, whichever protocol carried them. */
public final class Values {
    private Values() {}

    /** For any attribute but an address. */
    public static String tidied(Attribute attribute, String text) {
        return switch (attribute.form()) {
            // xsd:date may name a zone, which says nothing about a birthday.
            case DATE -> withoutUnknownParts(text.replaceFirst("(?<=^\\d{4}-\\d{2}-\\d{2})(Z|[+-]\\d{2}:\\d{2})$", ""));
            case PHONE -> inE164(text);
            case GENDER -> text.equals("Not Specified") ? "Unspecified" : text;
            case COUNTRY, COUNTRY_PAST_OR_PRESENT -> Country.eidasCode(text);
            default -> text;
        };
    }

    /** German registers write an unknown day or month as 00. Inside Ciconia, such a date is only as long as what is known. */
    public static String withoutUnknownParts(String iso) {
        return iso.matches("\\d{4}(-\\d{2}){0,2}") ? iso.replaceFirst("^0000.*|-00.*", "") : iso;
    }

    /** The distinct values, Latin ones first, if they are well formed and not too many. */
    public static List<String> checked(Attribute attribute, List<String> read) {
        List<String> values = read.stream()
                .distinct()
                .sorted(Comparator.comparing(value -> !Form.isLatin(value)))
                .toList();
        if (!values.stream().allMatch(attribute.form()::accepts)) {
            throw new Refusal(ErrorCode.ATTRIBUTE_INVALID, "a well-formed " + attribute.key(), "another form");
        }
        if (values.size() > 1 && !attribute.form().repeats()) {
            throw new Refusal(ErrorCode.ATTRIBUTE_INVALID, "one " + attribute.key(), values.size());
        }
        return values;
    }

    /** Reduces a phone number to a plus and digits. Separators and a national prefix in brackets are dropped. */
    private static String inE164(String phone) {
        return phone.replace("(0)", "").replaceAll("[\\h\\p{Pd}./()]", "").replaceFirst("^00", "+");
    }
}
