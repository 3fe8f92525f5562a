package org.ciconia.saml.profile;

import java.util.List;
import java.util.stream.Stream;
import org.ciconia.saml.binding.Binding;

/** The names that common products use. */
public enum Preset {
    /** By short name and by OID, with the SCHAC schema for what LDAP lacks. */
    LDAP,
    /** AD FS and Entra ID. */
    MICROSOFT,
    /** Italy's SPID, whose NameID is transient. */
    SPID;

    private static final String CLAIMS = "http://schemas.xmlsoap.org/ws/2005/05/identity/claims/";
    private static final String SCHAC = "urn:oid:1.3.6.1.4.1.25178.1.2.";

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
                                "schacGender=gender",
                                SCHAC + "2=gender",
                                "schacCountryOfCitizenship=nationalityCode",
                                SCHAC + "5=nationalityCode"),
                        null);
            case MICROSOFT ->
                new Mapping(
                        List.of(),
                        rules(
                                CLAIMS + "givenname=givenName",
                                CLAIMS + "surname=surname",
                                CLAIMS + "emailaddress=eMail",
                                CLAIMS + "dateofbirth=dateOfBirth",
                                CLAIMS + "gender=gender"),
                        null);
            case SPID ->
                new Mapping(
                        Stream.of("1=low", "2=substantial", "3=high")
                                .map(level -> Mapping.Context.parse("https://www.spid.gov.it/SpidL" + level))
                                .toList(),
                        rules(
                                "name=givenName",
                                "familyName=surname",
                                "dateOfBirth=dateOfBirth",
                                "gender=gender",
                                "email=eMail",
                                "fiscalNumber=fiscalNumber"),
                        "spidCode");
        };
    }

    public RequestShape shape() {
        return this == SPID
                ? new RequestShape(
                        Binding.REDIRECT, RequestShape.NameIdFormat.TRANSIENT, RequestShape.Comparison.MINIMUM, 0, true)
                : RequestShape.DEFAULT;
    }

    private static List<Mapping.Rule> rules(String... texts) {
        return Stream.of(texts).map(Mapping.Rule::parse).toList();
    }
}
