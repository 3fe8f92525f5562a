package org.ciconia.saml.model;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The facts that can cross a border: their name here, in STORK and in eIDAS, and the form of their values. */
public enum Attribute {
    IDENTIFIER("eIdentifier", true, "PersonIdentifier", Form.IDENTIFIER),
    GIVEN_NAME("givenName", true, "CurrentGivenName", Form.NAME),
    SURNAME("surname", true, "CurrentFamilyName", Form.NAME),
    DATE_OF_BIRTH("dateOfBirth", true, "DateOfBirth", Form.DATE),
    GENDER("gender", true, "Gender", Form.GENDER),
    NATIONALITY("nationalityCode", true, "Nationality", Form.COUNTRY),
    EMAIL("eMail", true, "EmailAddress", Form.EMAIL),
    COUNTRY_OF_BIRTH("countryCodeOfBirth", true, "CountryOfBirth", Form.COUNTRY_PAST_OR_PRESENT),
    ADDRESS("canonicalResidenceAddress", true, "CurrentAddress", Form.ADDRESS),

    TEXT_ADDRESS("textResidenceAddress", true, null, Form.LINES),
    INHERITED_FAMILY_NAME("inheritedFamilyName", true, null, Form.NAME),
    ADOPTED_FAMILY_NAME("adoptedFamilyName", true, null, Form.NAME),
    MARITAL_STATUS("maritalStatus", true, null, Form.MARITAL_STATUS),
    TITLE("title", true, null, Form.TEXT),
    PSEUDONYM("pseudonym", true, null, Form.TEXT),
    RESIDENCE_PERMIT("residencePermit", true, null, Form.TEXT),
    FISCAL_NUMBER("fiscalNumber", true, null, Form.TEXT),
    AGE("age", true, null, Form.AGE),
    AGE_OVER("isAgeOver", true, null, Form.AGE_ANSWER),

    BIRTH_NAME("birthName", false, "BirthName", Form.NAME),
    PLACE_OF_BIRTH("placeOfBirth", false, "PlaceOfBirth", Form.TEXT),
    TOWN_OF_BIRTH("townOfBirth", false, "TownOfBirth", Form.TEXT),
    COUNTRY_OF_RESIDENCE("countryOfResidence", false, "CountryOfResidence", Form.COUNTRY),
    PHONE("phoneNumber", false, "PhoneNumber", Form.PHONE),

    LEGAL_IDENTIFIER("LegalPersonIdentifier", Form.LEGAL_IDENTIFIER),
    LEGAL_NAME("LegalName", Form.NAME),
    LEGAL_ADDRESS("LegalPersonAddress", Form.ADDRESS),
    VAT_NUMBER("VATRegistrationNumber", Form.TEXT),
    TAX_REFERENCE("TaxReference", Form.TEXT),
    BUSINESS_REGISTER_ID("D-2012-17-EUIdentifier", Form.TEXT),
    LEI("LEI", Form.TEXT),
    EORI("EORI", Form.TEXT),
    SEED("SEED", Form.TEXT),
    SIC("SIC", Form.TEXT),
    LEGAL_PHONE("LegalPhoneNumber", Form.PHONE),
    LEGAL_EMAIL("LegalEmailAddress", Form.EMAIL);

    private static final String STORK = "http://www.stork.gov.eu/1.0/";
    private static final String NATURAL = "http://eidas.europa.eu/attributes/naturalperson/";
    private static final String LEGAL = "http://eidas.europa.eu/attributes/legalperson/";

    private final String key;
    private final @Nullable String storkUri;
    private final @Nullable String eidasUri;
    private final Form form;

    Attribute(String key, boolean inStork, @Nullable String eidasName, Form form) {
        this.key = key;
        this.storkUri = inStork ? STORK + key : null;
        this.eidasUri = eidasName == null ? null : NATURAL + eidasName;
        this.form = form;
    }

    /** Of a legal person, which only eIDAS knows. */
    Attribute(String eidasName, Form form) {
        this.key = eidasName;
        this.storkUri = null;
        this.eidasUri = LEGAL + eidasName;
        this.form = form;
    }

    /** The name in settings and JSON, which is STORK's where it has one. */
    public String key() {
        return key;
    }

    public Optional<String> storkUri() {
        return Optional.ofNullable(storkUri);
    }

    public Optional<String> eidasUri() {
        return Optional.ofNullable(eidasUri);
    }

    public Form form() {
        return form;
    }

    public boolean isLegal() {
        return eidasUri != null && eidasUri.startsWith(LEGAL);
    }

    /** The attribute from which this one can be worked out. */
    public Optional<Attribute> source() {
        return switch (this) {
            case AGE, AGE_OVER -> Optional.of(DATE_OF_BIRTH);
            case TEXT_ADDRESS -> Optional.of(ADDRESS);
            default -> Optional.empty();
        };
    }

    /** By its URI in either profile. */
    public static Optional<Attribute> named(String uri) {
        // The first eIDAS nodes had shorter names for these two.
        String name = uri.equals(LEGAL + "LegalAddress")
                ? LEGAL + "LegalPersonAddress"
                : uri.equals(LEGAL + "VATRegistration") ? uri + "Number" : uri;
        return Arrays.stream(values())
                .filter(a -> name.equals(a.storkUri) || name.equals(a.eidasUri))
                .findFirst();
    }

    /** Reads a name from a setting. */
    public static Attribute parse(String key) {
        return Arrays.stream(values())
                .filter(attribute -> attribute.key.equalsIgnoreCase(key))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + key + "' is not an attribute: use one of "
                        + Arrays.stream(values()).map(Attribute::key).toList()));
    }
}
