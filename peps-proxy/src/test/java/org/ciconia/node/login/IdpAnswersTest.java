package org.ciconia.node.login;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.ConsentingBrowser.login;
import static org.ciconia.node.support.Partners.IDP;
import static org.ciconia.node.support.Partners.LOA;
import static org.ciconia.node.support.Partners.NATURAL;
import static org.ciconia.node.support.Partners.SP;
import static org.ciconia.node.support.Partners.adding;
import static org.ciconia.node.support.Partners.attribute;
import static org.ciconia.node.support.Partners.context;
import static org.ciconia.node.support.Partners.idp;
import static org.ciconia.node.support.Partners.replacing;
import static org.ciconia.node.support.Partners.request;
import static org.ciconia.node.support.Partners.set;
import static org.ciconia.node.support.Partners.sp;
import static org.ciconia.node.support.Partners.statement;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.node.support.NodeMessage;
import org.ciconia.node.support.TestNode;
import org.ciconia.saml.xml.Xml;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What an IdP may put into its answer is passed on, or refused by its name. */
class IdpAnswersTest {
    private static final String PASSWORD = "urn:oasis:names:tc:SAML:2.0:ac:classes:Password";
    private static final String ENCRYPTED =
            "<EncryptedData xmlns='http://www.w3.org/2001/04/xmlenc#'><CipherData><CipherValue>AA==</CipherValue></CipherData></EncryptedData>";
    private final Instant earlier = Instant.now().minusSeconds(1200).truncatedTo(ChronoUnit.SECONDS);

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add(
                "sp",
                "shop",
                sp(SP, set(0, NATURAL + "CurrentFamilyName*", NATURAL + "DateOfBirth", NATURAL + "PhoneNumber"))));
        ok(add("idp", "idp", idp(IDP), "level", "high", "allowUnencrypted", true));
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments(
                        "ID='_r[^']*'",
                        "ID='1abc'",
                        "schema-invalid: .*Response whose attribute ID is not an XML name"),
                arguments(
                        "<SubjectConfirmation Method='[^']*'",
                        "<SubjectConfirmation",
                        "SubjectConfirmation without its attribute Method"),
                arguments(
                        "<Conditions>",
                        "<Conditions NotBefore='Peña'>",
                        "Conditions whose attribute NotBefore is not a valid dateTime"),
                arguments("<p:Status>.*</p:Status>", "", "Assertion where Response must have .*Status"),
                arguments("<AuthnStatement.*</AuthnStatement>", "", "authn-statement-missing"),
                arguments("<Conditions>.*</Conditions>", "", "audience-wrong"),
                arguments("<Subject>.*</Subject>", "", "subject-unusable"),
                arguments(
                        "</Conditions>",
                        "<Condition xmlns:d='urn:d' xsi:type='d:DelegationRestrictionType'/></Conditions>",
                        "condition-unknown: .*DelegationRestrictionType"),
                arguments("</Conditions>", "<ProxyRestriction Count='0'/></Conditions>", "proxy-restricted"),
                arguments(
                        "</Conditions>",
                        "<ProxyRestriction><Audience>urn:other</Audience></ProxyRestriction></Conditions>",
                        "proxy-restricted"),
                arguments(
                        "<NameID>ana</NameID>",
                        "<EncryptedID>" + ENCRYPTED + "</EncryptedID>",
                        "part-encrypted: .*EncryptedID"),
                arguments(
                        "<AttributeStatement>.*</AttributeStatement>",
                        "<AttributeStatement><EncryptedAttribute>" + ENCRYPTED
                                + "</EncryptedAttribute></AttributeStatement>",
                        "part-encrypted: .*EncryptedAttribute"));
    }

    @ParameterizedTest(name = "{2}")
    @MethodSource
    void refusals(String pattern, String replacement, String logged) {
        assertThat(login(request("", ""), replacing(pattern, replacement)).logged())
                .containsPattern(logged)
                .doesNotContain("Peña");
    }

    @Test
    void whenAndWhereTheCitizenSignedInIsPassedOn() {
        Instant end = earlier.plusSeconds(7200);
        NodeMessage answer = login(
                request("", ""),
                replacing(
                        "<AuthnStatement.*</AuthnStatement>",
                        statement(earlier, LOA + "high")
                                .replace("AuthnInstant", "SessionNotOnOrAfter='" + end + "' AuthnInstant")
                                .replace(
                                        "</AuthnContext>",
                                        "<AuthenticatingAuthority>urn:test:bank</AuthenticatingAuthority></AuthnContext>")));

        assertThat(answer.find("AuthnStatement").time("AuthnInstant")).hasValue(earlier);
        assertThat(answer.find("AuthnStatement").time("SessionNotOnOrAfter")).hasValue(end);
        assertThat(answer.all("AuthenticatingAuthority")).map(Xml::text).containsExactly("urn:test:bank", IDP);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<AuthnStatement ", "<AttributeStatement>"})
    void ofTwoStatementsTheStrongerCounts(String place) {
        NodeMessage answer = login(
                request("", context("minimum", LOA + "substantial")),
                replacing(place, statement(earlier, PASSWORD) + place));

        assertThat(answer.text("AuthnContextClassRef")).isEqualTo(LOA + "substantial");
        assertThat(answer.find("AuthnStatement").requireTime("AuthnInstant")).isAfter(earlier);
    }

    @Test
    void anOlderStrongerStatementDoesNotSpoilAFreshLogin() {
        NodeMessage answer = login(
                request("ForceAuthn='true'", ""),
                replacing("<AttributeStatement>", statement(earlier, LOA + "high") + "<AttributeStatement>"));

        assertThat(answer.text("AuthnContextClassRef")).isEqualTo(LOA + "substantial");
    }

    @Test
    void oneConfirmationThatFitsIsEnough() {
        String other =
                "<SubjectConfirmation Method='urn:oasis:names:tc:SAML:2.0:cm:bearer'><SubjectConfirmationData Recipient='urn:other'/></SubjectConfirmation>";

        assertThat(login(request("", ""), replacing("</NameID>", "</NameID>" + other))
                        .attributes())
                .containsEntry("CurrentFamilyName", "Peña");
    }

    @Test
    void aProxyRestrictionGoesOnOneLower() {
        assertThat(login(request("", ""), replacing("</Conditions>", "<ProxyRestriction Count='2'/></Conditions>"))
                        .find("ProxyRestriction")
                        .attribute("Count"))
                .hasValue("1");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "yyyyMMddHHmm'Z', 198001311032Z, 1980-01-31",
                "yyyyMMddHHmmssX, 19800131233200+0100, 1980-01-31",
                "yyyy-MM-ddXXX, 1980-01-31+01:00, 1980-01-31",
                "d MMM yyyy 'day', 31 JAN 1980 day, 1980-01-31",
                "dd.MM.yyyy, 00.05.1980, 1980-05",
                "yyyyDDD, 1980031, 1980-01-31",
                "dd.MM.yyyy, 00.00.1980, 1980",
                "dd.MM.yyyy, 30.02.1980,",
                ", 1980-05-00, 1980-05",
                ", 1980-00-00, 1980",
                ", 0000-00-00,"
            })
    void aDateOfBirthIsReadInItsFormAndNeverGainsADay(String form, String sent, String read) {
        ok(TestNode.change(
                "idp", Map.of("attributes", NATURAL + "DateOfBirth=dateOfBirth" + (form == null ? "" : ":" + form))));

        assertThat(login(request("", ""), replacing("1980-01-31", sent))
                        .attributes()
                        .get("DateOfBirth"))
                .isEqualTo(read);
    }

    @ParameterizedTest
    @ValueSource(strings = {"+49 30 1234-567", "0049 (0)30/1234567", "+49.30.1234567"})
    void aPhoneNumberLeavesInE164(String phone) {
        assertThat(login(request("", ""), adding(attribute(NATURAL + "PhoneNumber", phone)))
                        .attributes())
                .containsEntry("PhoneNumber", "+49301234567");
    }
}
