package org.ciconia.saml.profile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.identity.mapping.AttributeRule;
import org.ciconia.identity.mapping.LevelRule;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.saml.binding.HttpBindings.Binding;
import org.ciconia.saml.profile.PlainProfile.RequestShape;

/** The names that common products use. */
public enum Preset {
    /** By short name and by OID, with the SCHAC schema for what LDAP lacks. */
    LDAP,
    /** AD FS and Entra ID. */
    MICROSOFT,
    /** Italy's SPID, whose NameID is transient. */
    SPID,
    /** The minimum data set of a natural person. */
    EIDAS;

    private static final String CLAIMS = "http://schemas.xmlsoap.org/ws/2005/05/identity/claims/";
    private static final String SCHAC = "urn:oid:1.3.6.1.4.1.25178.1.2.";

    private static final Map<String, AttributeRule> WELL_KNOWN = Stream.of(LDAP, MICROSOFT, SPID)
            .flatMap(preset -> preset.mapping().rules().stream())
            // Outside SPID, "name" is a whole name.
            .filter(rule -> !rule.name().equals("name"))
            .collect(Collectors.toMap(AttributeRule::name, rule -> rule));

    public Mapping mapping() {
        return switch (this) {
            case LDAP ->
                new Mapping(
                        List.of(),
                        rules(
                                "givenName=givenName",
                                "urn:oid:2.5.4.42=givenName",
                                "sn=surname",
                                "urn:oid:2.5.4.4=surname",
                                "mail=eMail",
                                "urn:oid:0.9.2342.19200300.100.1.3=eMail",
                                "schacDateOfBirth=dateOfBirth:yyyyMMdd",
                                SCHAC + "3=dateOfBirth:yyyyMMdd",
                                "schacGender=gender:1/2/9",
                                SCHAC + "2=gender:1/2/9",
                                "schacCountryOfCitizenship=nationalityCode",
                                SCHAC + "5=nationalityCode"),
                        null,
                        Vocabulary.STANDARD);
            case MICROSOFT ->
                new Mapping(
                        List.of(),
                        rules(
                                CLAIMS + "givenname=givenName",
                                CLAIMS + "surname=surname",
                                CLAIMS + "emailaddress=eMail",
                                CLAIMS + "dateofbirth=dateOfBirth",
                                CLAIMS + "gender=gender:1/2/0"),
                        null,
                        Vocabulary.STANDARD);
            case SPID ->
                new Mapping(
                        Stream.of("1=low", "2=substantial", "3=high")
                                .map(level -> LevelRule.parse("https://www.spid.gov.it/SpidL" + level))
                                .toList(),
                        rules(
                                "name=givenName",
                                "familyName=surname",
                                "dateOfBirth=dateOfBirth",
                                "gender=gender:M/F/X",
                                "email=eMail",
                                "fiscalNumber=fiscalNumber"),
                        "spidCode",
                        Vocabulary.STANDARD);
            case EIDAS ->
                new Mapping(
                        List.of(),
                        Stream.of(
                                        Attribute.IDENTIFIER,
                                        Attribute.GIVEN_NAME,
                                        Attribute.SURNAME,
                                        Attribute.DATE_OF_BIRTH)
                                .map(attribute ->
                                        new AttributeRule(attribute.eidasUri().orElseThrow(), attribute, null))
                                .toList(),
                        null,
                        Vocabulary.STANDARD);
        };
    }

    public RequestShape shape() {
        return switch (this) {
            case SPID ->
                new RequestShape(
                        Binding.REDIRECT,
                        RequestShape.NameIdFormat.TRANSIENT,
                        RequestShape.Comparison.MINIMUM,
                        0,
                        true);
            // Entra ID refuses the comparison "minimum", and any context that it does not know.
            case MICROSOFT ->
                new RequestShape(
                        Binding.REDIRECT,
                        RequestShape.NameIdFormat.PERSISTENT,
                        RequestShape.Comparison.NONE,
                        null,
                        true);
            default -> RequestShape.DEFAULT;
        };
    }

    /** The list for a service whose metadata requests nothing: a name and an e-mail address, unless it is eIDAS's set. */
    public Mapping forService() {
        List<Attribute> usual = List.of(Attribute.GIVEN_NAME, Attribute.SURNAME, Attribute.EMAIL);
        return new Mapping(
                List.of(),
                mapping().rules().stream()
                        .filter(rule -> this == EIDAS || usual.contains(rule.attribute()))
                        .filter(rule -> this != LDAP || rule.name().startsWith("urn:oid:"))
                        .toList(),
                null,
                Vocabulary.STANDARD);
    }

    /** The rule for a name that means the same in every product which uses it. */
    static Optional<AttributeRule> wellKnown(String name) {
        return Optional.ofNullable(WELL_KNOWN.get(name));
    }

    private static List<AttributeRule> rules(String... texts) {
        return Stream.of(texts)
                .map(text -> AttributeRule.parse(text, Vocabulary.STANDARD))
                .toList();
    }
}
