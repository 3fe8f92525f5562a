package org.ciconia.identity.model;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A fact that can cross a border: its name here, in STORK and in eIDAS, and the form of its values.
 *
 * @param id its name in stored logins and sessions
 * @param key its name in settings and JSON, which is STORK's where it has one
 */
public record Attribute(String id, String key, Optional<String> storkUri, Optional<String> eidasUri, Form form)
        implements Comparable<Attribute> {
    private static final String STORK = "http://www.stork.gov.eu/1.0/";
    private static final String NATURAL = "http://eidas.europa.eu/attributes/naturalperson/";
    private static final String LEGAL = "http://eidas.europa.eu/attributes/legalperson/";
    private static final String REPRESENTATIVE_ID = "REPRESENTATIVE_";
    private static final List<Attribute> DEFINED = new ArrayList<>();

    public static final Attribute IDENTIFIER =
            natural("IDENTIFIER", "eIdentifier", true, "PersonIdentifier", Form.IDENTIFIER);
    public static final Attribute GIVEN_NAME = natural("GIVEN_NAME", "givenName", true, "CurrentGivenName", Form.NAME);
    public static final Attribute SURNAME = natural("SURNAME", "surname", true, "CurrentFamilyName", Form.NAME);
    public static final Attribute DATE_OF_BIRTH =
            natural("DATE_OF_BIRTH", "dateOfBirth", true, "DateOfBirth", Form.DATE);
    public static final Attribute GENDER = natural("GENDER", "gender", true, "Gender", Form.GENDER);
    public static final Attribute NATIONALITY =
            natural("NATIONALITY", "nationalityCode", true, "Nationality", Form.COUNTRY);
    public static final Attribute EMAIL = natural("EMAIL", "eMail", true, "EmailAddress", Form.EMAIL);
    public static final Attribute COUNTRY_OF_BIRTH =
            natural("COUNTRY_OF_BIRTH", "countryCodeOfBirth", true, "CountryOfBirth", Form.COUNTRY_PAST_OR_PRESENT);
    public static final Attribute ADDRESS =
            natural("ADDRESS", "canonicalResidenceAddress", true, "CurrentAddress", Form.ADDRESS);
    public static final Attribute TEXT_ADDRESS =
            natural("TEXT_ADDRESS", "textResidenceAddress", true, null, Form.LINES);
    public static final Attribute INHERITED_FAMILY_NAME =
            natural("INHERITED_FAMILY_NAME", "inheritedFamilyName", true, null, Form.NAME);
    public static final Attribute ADOPTED_FAMILY_NAME =
            natural("ADOPTED_FAMILY_NAME", "adoptedFamilyName", true, null, Form.NAME);
    public static final Attribute MARITAL_STATUS =
            natural("MARITAL_STATUS", "maritalStatus", true, null, Form.MARITAL_STATUS);
    public static final Attribute TITLE = natural("TITLE", "title", true, null, Form.TEXT);
    public static final Attribute PSEUDONYM = natural("PSEUDONYM", "pseudonym", true, null, Form.TEXT);
    public static final Attribute RESIDENCE_PERMIT =
            natural("RESIDENCE_PERMIT", "residencePermit", true, null, Form.TEXT);
    public static final Attribute FISCAL_NUMBER = natural("FISCAL_NUMBER", "fiscalNumber", true, null, Form.TEXT);
    public static final Attribute AGE = natural("AGE", "age", true, null, Form.AGE);
    public static final Attribute AGE_OVER = natural("AGE_OVER", "isAgeOver", true, null, Form.AGE_ANSWER);
    public static final Attribute BIRTH_NAME = natural("BIRTH_NAME", "birthName", false, "BirthName", Form.NAME);
    public static final Attribute PLACE_OF_BIRTH =
            natural("PLACE_OF_BIRTH", "placeOfBirth", false, "PlaceOfBirth", Form.TEXT);
    public static final Attribute TOWN_OF_BIRTH =
            natural("TOWN_OF_BIRTH", "townOfBirth", false, "TownOfBirth", Form.TEXT);
    public static final Attribute COUNTRY_OF_RESIDENCE =
            natural("COUNTRY_OF_RESIDENCE", "countryOfResidence", false, "CountryOfResidence", Form.COUNTRY);
    public static final Attribute PHONE = natural("PHONE", "phoneNumber", false, "PhoneNumber", Form.PHONE);
    public static final Attribute LEGAL_IDENTIFIER =
            legal("LEGAL_IDENTIFIER", "LegalPersonIdentifier", Form.LEGAL_IDENTIFIER);
    public static final Attribute LEGAL_NAME = legal("LEGAL_NAME", "LegalName", Form.NAME);
    public static final Attribute LEGAL_ADDRESS = legal("LEGAL_ADDRESS", "LegalPersonAddress", Form.ADDRESS);
    public static final Attribute VAT_NUMBER = legal("VAT_NUMBER", "VATRegistrationNumber", Form.TEXT);
    public static final Attribute TAX_REFERENCE = legal("TAX_REFERENCE", "TaxReference", Form.TEXT);
    public static final Attribute BUSINESS_REGISTER_ID =
            legal("BUSINESS_REGISTER_ID", "D-2012-17-EUIdentifier", Form.TEXT);
    public static final Attribute LEI = legal("LEI", "LEI", Form.TEXT);
    public static final Attribute EORI = legal("EORI", "EORI", Form.TEXT);
    public static final Attribute SEED = legal("SEED", "SEED", Form.TEXT);
    public static final Attribute SIC = legal("SIC", "SIC", Form.TEXT);
    public static final Attribute LEGAL_PHONE = legal("LEGAL_PHONE", "LegalPhoneNumber", Form.PHONE);
    public static final Attribute LEGAL_EMAIL = legal("LEGAL_EMAIL", "LegalEmailAddress", Form.EMAIL);

    /** Those of STORK and eIDAS that a request can ask for, in the order in which pages show them. */
    public static final List<Attribute> STANDARD = List.copyOf(DEFINED);

    /** The attributes of someone who acts for another person. They arrive without being requested. */
    public static final List<Attribute> REPRESENTATIVE = Stream.of(
                    IDENTIFIER, GIVEN_NAME, SURNAME, DATE_OF_BIRTH, LEGAL_IDENTIFIER, LEGAL_NAME)
            .map(Attribute::ofRepresentative)
            .toList();

    private static final List<Attribute> KNOWN =
            Stream.concat(STANDARD.stream(), REPRESENTATIVE.stream()).toList();
    private static final Map<String, Integer> RANKS =
            KNOWN.stream().collect(Collectors.toMap(Attribute::id, KNOWN::indexOf));
    private static final Map<String, Attribute> BY_URI = byUri();

    private static Attribute natural(String id, String key, boolean inStork, @Nullable String eidasName, Form form) {
        return defined(new Attribute(
                id,
                key,
                inStork ? Optional.of(STORK + key) : Optional.empty(),
                Optional.ofNullable(eidasName).map(NATURAL::concat),
                form));
    }

    /** Only eIDAS knows legal persons. */
    private static Attribute legal(String id, String eidasName, Form form) {
        return defined(new Attribute(id, eidasName, Optional.empty(), Optional.of(LEGAL + eidasName), form));
    }

    private static Attribute defined(Attribute attribute) {
        DEFINED.add(attribute);
        return attribute;
    }

    private static Map<String, Attribute> byUri() {
        // The first eIDAS nodes had shorter names for these two.
        Map<String, Attribute> found =
                new HashMap<>(Map.of(LEGAL + "LegalAddress", LEGAL_ADDRESS, LEGAL + "VATRegistration", VAT_NUMBER));
        for (Attribute attribute : KNOWN) {
            attribute.storkUri.ifPresent(uri -> found.put(uri, attribute));
            attribute.eidasUri.ifPresent(uri -> found.put(uri, attribute));
        }
        return Map.copyOf(found);
    }

    /** Makes an attribute that an operator declares. Its value is text, and it has the same URI in every profile. */
    public static Attribute national(String key, String uri) {
        return new Attribute(key + " " + uri, key, Optional.of(uri), Optional.of(uri), Form.TEXT);
    }

    public static Attribute ofId(String id) {
        Integer rank = RANKS.get(id);
        int space = id.indexOf(' ');
        return rank != null ? KNOWN.get(rank) : national(id.substring(0, space), id.substring(space + 1));
    }

    /** Finds an attribute by its URI in either profile. National attributes are found through a {@link Vocabulary}. */
    public static Optional<Attribute> named(String uri) {
        return Optional.ofNullable(BY_URI.get(uri));
    }

    /** The same fact about the representative. */
    public Attribute ofRepresentative() {
        return new Attribute(
                REPRESENTATIVE_ID + id,
                "representative" + key.substring(0, 1).toUpperCase(Locale.ROOT) + key.substring(1),
                Optional.empty(),
                eidasUri.map(uri -> uri.replaceFirst("/(?=[^/]*$)", "/representative/")),
                // A national IdP gives its own name for the representative, from which the node derives an identifier.
                form == Form.IDENTIFIER ? Form.LEGAL_IDENTIFIER : form);
    }

    public boolean isOfRepresentative() {
        return id.startsWith(REPRESENTATIVE_ID);
    }

    /** The same fact about a person who acts for themselves. */
    public Attribute plain() {
        return isOfRepresentative() ? ofId(id.substring(REPRESENTATIVE_ID.length())) : this;
    }

    public boolean isNational() {
        return id.contains(" ");
    }

    public boolean isLegal() {
        return eidasUri.filter(uri -> uri.startsWith(LEGAL)).isPresent();
    }

    public boolean isIdentifier() {
        return form == Form.IDENTIFIER || form == Form.LEGAL_IDENTIFIER;
    }

    public boolean isNamed(String uri) {
        return equals(BY_URI.get(uri)) || eidasUri.filter(uri::equals).isPresent();
    }

    /** What the eIDAS regulation demands to be told of every person of that kind. */
    public static List<Attribute> minimumDataSet(boolean legal) {
        return legal ? List.of(LEGAL_IDENTIFIER, LEGAL_NAME) : List.of(IDENTIFIER, SURNAME, GIVEN_NAME, DATE_OF_BIRTH);
    }

    /** Whether this is STORK's name for something that eIDAS names otherwise. Values under such a name have STORK's form. */
    public boolean isStorksOwnName(String name) {
        return storkUri.filter(name::equals).isPresent()
                && eidasUri.filter(uri -> !uri.equals(name)).isPresent();
    }

    public Refusal untranslatable(String because) {
        return new Refusal(
                ErrorCode.ATTRIBUTE_UNTRANSLATABLE,
                "required attributes that both sides can express",
                "one that they cannot: " + because + " " + key);
    }

    /** The attribute from which this one can be worked out. */
    public Optional<Attribute> source() {
        if (equals(AGE) || equals(AGE_OVER)) {
            return Optional.of(DATE_OF_BIRTH);
        }
        return equals(TEXT_ADDRESS) ? Optional.of(ADDRESS) : Optional.empty();
    }

    @Override
    public int compareTo(Attribute other) {
        int order = Integer.compare(rank(), other.rank());
        return order == 0 ? id.compareTo(other.id) : order;
    }

    @Override
    public String toString() {
        return id;
    }

    private int rank() {
        return RANKS.getOrDefault(id, Integer.MAX_VALUE);
    }

    /** The forms that values take inside Ciconia. Each profile converts to and from these. */
    public enum Form {
        IDENTIFIER("[A-Z]{2}/[A-Z]{2}/\\S{1,250}", false),
        /** The value is either the IdP's own number or the cross-border identifier that is derived from it. */
        LEGAL_IDENTIFIER("\\P{Cc}{1,256}", false),
        /** A name may come in two scripts. The Latin one is kept first. */
        NAME("\\P{Cc}+", true),
        TEXT("\\P{Cc}+", true),
        LINES("[\\P{Cc}\\s]+", true),
        /** ISO 8601; the day, or day and month, may be unknown. */
        DATE("\\d{4}(-\\d{2}){0,2}", false),
        GENDER("Male|Female|Unspecified", false),
        /** EL for Greece. */
        COUNTRY("[A-Z]{2}", true),
        /** Four letters name a country that no longer exists. */
        COUNTRY_PAST_OR_PRESENT("[A-Z]{2}|[A-Z]{4}", false),
        EMAIL("[^\\s@]+@[^\\s@]+", true),
        PHONE("\\+\\d[\\d -]{2,24}", true),
        MARITAL_STATUS("[SMPDW]", false),
        /** As {@link Address#value} writes it. */
        ADDRESS("[\\P{Cc}\\n]+", false),
        AGE("\\d{1,3}", false),
        /** See {@link Ages#answer}. */
        AGE_ANSWER("(>=|<)\\d{1,3}", true);

        private final Pattern pattern;
        private final boolean repeats;

        Form(String pattern, boolean repeats) {
            this.pattern = Pattern.compile(pattern);
            this.repeats = repeats;
        }

        public boolean accepts(String value) {
            return pattern.matcher(value).matches() && (this != DATE || isInCalendar(value));
        }

        /** Whether a citizen can have several at once. A second identifier or birth date would be ambiguous. */
        public boolean repeats() {
            return repeats;
        }

        public static boolean isLatin(String text) {
            return text.codePoints()
                    .mapToObj(Character.UnicodeScript::of)
                    .allMatch(script -> script == Character.UnicodeScript.LATIN
                            || script == Character.UnicodeScript.COMMON
                            || script == Character.UnicodeScript.INHERITED);
        }

        private static boolean isInCalendar(String date) {
            try {
                DateTimeFormatter.ISO_LOCAL_DATE.parse((date + "-01-01").substring(0, 10));
                return true;
            } catch (DateTimeParseException e) {
                return false;
            }
        }
    }
}
