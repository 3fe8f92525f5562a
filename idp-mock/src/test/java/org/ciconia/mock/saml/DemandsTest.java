package org.ciconia.mock.saml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.mock.citizen.Citizen;
import org.ciconia.mock.citizen.CitizenFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a request demands is honoured or refused, and what is then said of the citizen. */
class DemandsTest {
    private static final String NATURAL = "http://eidas.europa.eu/attributes/naturalperson/";
    private static Map<String, Citizen> citizens;

    @BeforeAll
    static void readCitizens(@TempDir Path folder) throws IOException {
        citizens = CitizenFile.read(Files.writeString(folder.resolve("citizens.csv"), """
                        country,username,password,level,actsFor,surname,eMail,LegalName,https://example.org/Tax_Office
                        ES,irene,x,high,Firm,Olmedo,,,Soria
                        ES,pablo,x,high,ana,Roca
                        ES,ana,x,substantial,,Peña,ana@example.org
                        ES,firm,x,low,,,,Nidos SL,Ávila | León
                        """)).stream()
                .collect(Collectors.toMap(Citizen::username, citizen -> citizen));
    }

    @ParameterizedTest
    @CsvSource({
        "minimum, low, substantial",
        "minimum, high, level-too-low",
        "minimum, urn:unknown, level-unavailable",
        "minimum, Password, substantial",
        "exact, low, low",
        "exact, low high substantial, substantial",
        "exact, high, level-too-low",
        "exact, urn:unknown, level-too-low",
        "exact, PasswordProtectedTransport, PasswordProtectedTransport",
        "exact, unspecified, substantial",
        "better, low, substantial",
        "better, substantial, level-too-low",
        "better, high, level-unavailable",
        "maximum, low, low",
        "maximum, low high, substantial"
    })
    void aCitizenAtLevelSubstantialMeetsAComparison(String comparison, String asked, String result) {
        String context = Stream.of(asked.split(" "))
                .map(name -> "<s:AuthnContextClassRef>" + uri(name) + "</s:AuthnContextClassRef>")
                .collect(Collectors.joining(
                        "", "<RequestedAuthnContext Comparison='" + comparison + "'>", "</RequestedAuthnContext>"));

        if (result.startsWith("level-")) {
            assertThatThrownBy(() -> login("ana", "", context)).hasMessageStartingWith(result);
        } else {
            assertThat(login("ana", "", context).context()).isEqualTo(uri(result));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "IsPassive='1', '', passive-unsupported",
        "ProtocolBinding='urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Artifact', '', binding-unsupported",
        "'', <NameIDPolicy Format='urn:oasis:names:tc:SAML:2.0:nameid-format:kerberos'/>, name-id-policy-unsupported",
        "'', <NameIDPolicy Format='urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress'/>, name-id-policy-unsupported",
        "'', <NameIDPolicy SPNameQualifier='urn:other'/>, name-id-policy-unsupported",
        "'', <s:Subject><s:NameID>ana</s:NameID></s:Subject>, subject-wrong",
        "'', <s:Subject><s:EncryptedID/></s:Subject>, request-unsupported"
    })
    void whatCannotBeMetIsRefusedByName(String attributes, String children, String code) {
        assertThatThrownBy(() -> login("firm", attributes, children)).hasMessageStartingWith(code);
    }

    @ParameterizedTest
    @CsvSource({
        "'', persistent, ana",
        "<NameIDPolicy Format='urn:oasis:names:tc:SAML:2.0:nameid-format:transient'/>, transient, _[0-9a-f]{40}",
        "<NameIDPolicy Format='urn:oasis:names:tc:SAML:1.1:nameid-format:emailAddress'/>, emailAddress, ana@example.org",
        "<s:Subject><s:NameID>ana</s:NameID></s:Subject>, unspecified, ana"
    })
    void theNameIdIsAsDemanded(String children, String format, String nameId) {
        Statement statement = login("ana", "", children);

        assertThat(statement.nameIdFormat()).endsWith(":" + format);
        assertThat(statement.nameId()).matches(nameId);
    }

    @Test
    void aRepresentativeOfACompanySignsInAsItAtTheirOwnLevel() {
        Statement statement = login("irene", "", "");

        assertThat(statement.nameId()).isEqualTo("firm");
        assertThat(statement.context()).isEqualTo(uri("high"));
        assertThat(values(statement))
                .isEqualTo(Map.of(
                        "http://eidas.europa.eu/attributes/legalperson/LegalName",
                        List.of("Nidos SL"),
                        "https://example.org/Tax_Office",
                        List.of("Ávila", "León"),
                        NATURAL + "representative/PersonIdentifier",
                        List.of("irene"),
                        NATURAL + "representative/CurrentFamilyName",
                        List.of("Olmedo")));
    }

    @Test
    void aRepresentedPersonHasThePlainAttributes() {
        assertThat(values(login("pablo", "", "")))
                .containsEntry(NATURAL + "CurrentFamilyName", List.of("Peña"))
                .containsEntry(NATURAL + "representative/CurrentFamilyName", List.of("Roca"));
    }

    private static Map<String, List<String>> values(Statement statement) {
        return statement.claims().stream().collect(Collectors.toMap(Claim::name, Claim::values));
    }

    private static Statement login(String username, String attributes, String children) {
        return Demands.of(
                        Service.posted(Service.request(attributes, children)),
                        Service.plain().party())
                .statementAbout(citizens.get(username));
    }

    private static String uri(String name) {
        if (name.matches("low|substantial|high")) {
            return "http://eidas.europa.eu/LoA/" + name;
        }
        return name.contains(":") ? name : "urn:oasis:names:tc:SAML:2.0:ac:classes:" + name;
    }
}
