package org.ciconia.system.profiles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.Schemas;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A service provider of each profile reaches each country: DE at home, ES by STORK and EL by eIDAS. */
@UsesSharedDemo
class MatrixIT {
    private static final List<String> MINIMUM = Stream.of(
                    "PersonIdentifier*", "CurrentFamilyName*", "CurrentGivenName*", "DateOfBirth*")
            .map(HandmadeSp.NATURAL::concat)
            .toList();

    @BeforeAll
    static void registerServices() {
        DemoAdmin node = new DemoAdmin(Demo.shared(), Server.NODE_DE);
        for (String profile : List.of("stork", "eidas", "saml")) {
            node.add("sp", "sp-" + profile, new HandmadeSp(profile).metadata(), "profile", profile, "enabled", true)
                    .ok();
        }
    }

    @AfterAll
    static void removeServices() {
        new DemoAdmin(Demo.shared(), Server.NODE_DE).reset();
    }

    static Stream<Arguments> matrix() {
        return Stream.of("stork", "eidas", "saml")
                .flatMap(profile -> Stream.of(
                        Arguments.of(profile, "DE", "greta", List.of("Köhlbrand"), "1978-05-21", 3),
                        Arguments.of(profile, "ES", "alba", List.of("Castañeda"), "1984-03-09", 3),
                        Arguments.of(
                                profile, "EL", "petros", List.of("Papadopoulos", "Παπαδόπουλος"), "1990-09-14", 4)));
    }

    @ParameterizedTest(name = "{0} to {1}")
    @MethodSource("matrix")
    void signsIn(String profile, String country, String user, List<String> surnames, String born, int qaa)
            throws Exception {
        Message answer = login(profile, country, user, new HandmadeSp(profile).request(sso()));

        assertThat(answer.find("Audience").getTextContent()).isEqualTo("urn:test:sp:" + profile);
        if (profile.equals("stork")) {
            assertThat(answer.values("eIdentifier").get(0)).matches(country + "/DE/[0-9a-f]{64}");
            assertThat(answer.values("surname")).isEqualTo(surnames);
            assertThat(answer.values("dateOfBirth")).containsExactly(born.replace("-", ""));
            assertThat(answer.values("citizenQAALevel")).containsExactly(String.valueOf(qaa));
        } else {
            assertThat(answer.find("NameID").getTextContent()).matches(country + "/DE/[0-9a-f]{64}");
            assertThat(answer.values("CurrentFamilyName")).isEqualTo(surnames);
            assertThat(answer.values("DateOfBirth")).containsExactly(born);
            assertThat(answer.find("AuthnContextClassRef").getTextContent())
                    .isEqualTo("http://eidas.europa.eu/LoA/" + (qaa == 4 ? "high" : "substantial"));
        }
    }

    @Test
    void aStorkAddressAndGenderReachAnEidasService() throws Exception {
        Message answer = eidas(
                "ES",
                "alba",
                HandmadeSp.NATURAL + "CurrentAddress",
                HandmadeSp.NATURAL + "Gender",
                HandmadeSp.NATURAL + "BirthName");

        assertThat(answer.values("Gender")).containsExactly("Female");
        assertThat(new String(
                        Base64.getDecoder()
                                .decode(answer.values("CurrentAddress").get(0)),
                        UTF_8))
                .isEqualTo(
                        "<eidas:LocatorDesignator>7</eidas:LocatorDesignator><eidas:Thoroughfare>Calle Mayor</eidas:Thoroughfare>"
                                + "<eidas:PostName>Ávila</eidas:PostName><eidas:AdminunitFirstline>ES</eidas:AdminunitFirstline><eidas:PostCode>05001</eidas:PostCode>");
        assertThat(answer.attributeNames()).doesNotContain("BirthName");
    }

    @Test
    void anEidasAddressAndGenderReachAStorkService() throws Exception {
        Message answer =
                stork("EL", "petros", "canonicalResidenceAddress", "textResidenceAddress", "gender", "maritalStatus");

        assertThat(answer.values("gender")).containsExactly("M");
        assertThat(answer.find("streetName").getTextContent()).isEqualTo("Ερμού");
        assertThat(answer.find("countryCodeAddress").getTextContent()).isEqualTo("GR");
        assertThat(answer.values("textResidenceAddress")).containsExactly("Ερμού 3, 10563 Αθήνα, EL");
        assertThat(answer.attribute("maritalStatus").xml()).contains("AttributeStatus=\"NotAvailable\"");
    }

    @ParameterizedTest
    @CsvSource({"EL, petros, true", "EL, child, false", "ES, alba, true", "DE, greta, true"})
    void anAgeIsCheckedWithoutTheDateOfBirth(String country, String user, boolean adult) throws Exception {
        Message answer = stork(country, user, "isAgeOver*=18");

        assertThat(answer.attributeNames()).containsExactly("isAgeOver");
        assertThat(answer.values("isAgeOver")).isEqualTo(adult ? List.of("18") : List.of());
        assertThat(answer.attribute("isAgeOver").xml()).contains("AttributeStatus=\"Available\"");
    }

    @Test
    void aPartialDateNeverGainsADay() throws Exception {
        assertThat(stork("ES", "month", "dateOfBirth*").values("dateOfBirth")).containsExactly("195006");
        assertThat(eidas("ES", "month").find("StatusMessage").getTextContent()).startsWith("attribute-untranslatable");
    }

    @Test
    void aRequiredAttributeThatTheCountryCannotBeAskedForIsANamedFailure() throws Exception {
        assertThat(stork("EL", "petros", "maritalStatus*").find("StatusMessage").getTextContent())
                .startsWith("202010 - attribute-untranslatable");
    }

    @Test
    void aLegalPersonCrossesByEidasAndNotByStork() throws Exception {
        List<String> firm = List.of(HandmadeSp.LEGAL + "LegalPersonIdentifier*", HandmadeSp.LEGAL + "LegalName*");

        Message greek = login("eidas", "EL", "petros", new HandmadeSp("eidas").request(sso(), firm));
        Message spanish = login("eidas", "ES", "alba", new HandmadeSp("eidas").request(sso(), firm));

        assertThat(greek.attributeNames()).containsExactly("LegalPersonIdentifier", "LegalName");
        assertThat(greek.values("LegalPersonIdentifier"))
                .containsExactly(greek.find("NameID").getTextContent())
                .allMatch(id -> id.matches("EL/DE/[0-9a-f]{64}"));
        assertThat(greek.values("LegalName")).containsExactly("Πελαργός ΑΕ");
        assertThat(spanish.find("StatusMessage").getTextContent()).startsWith("attribute-untranslatable");
        Schemas.validate(greek.xml().getBytes(UTF_8));
    }

    @Test
    void aRepresentativeCrossesByEidasOnlyToAServiceThatCanTell() throws Exception {
        List<String> firm = List.of(HandmadeSp.LEGAL + "LegalPersonIdentifier*", HandmadeSp.LEGAL + "LegalName*");
        Message answer = login("eidas", "EL", "zoe", new HandmadeSp("eidas").request(sso(), firm));

        assertThat(answer.values("LegalName")).containsExactly("Πελαργός ΑΕ");
        assertThat(answer.values("representative/CurrentFamilyName")).containsExactly("Daskala");
        assertThat(answer.values("representative/PersonIdentifier").get(0)).matches("EL/DE/[0-9a-f]{64}");
        assertThat(eidas("EL", "zoe").find("StatusMessage").getTextContent()).startsWith("representation-unsupported");
        Schemas.validate(answer.xml().getBytes(UTF_8));
    }

    @Test
    void anExactLevelIsReportedAsAskedThoughTheCitizenHasMore() throws Exception {
        Message request = new HandmadeSp("eidas").request(sso()).set("RequestedAuthnContext", "Comparison", "exact");

        assertThat(login("eidas", "EL", "petros", request)
                        .find("AuthnContextClassRef")
                        .getTextContent())
                .endsWith("/substantial");
    }

    private static Message stork(String country, String user, String... attributes) throws Exception {
        return login(
                "stork",
                country,
                user,
                new HandmadeSp("stork")
                        .request(
                                sso(),
                                Stream.of(attributes)
                                        .map(HandmadeSp.STORK::concat)
                                        .toList()));
    }

    private static Message eidas(String country, String user, String... optional) throws Exception {
        return login(
                "eidas",
                country,
                user,
                new HandmadeSp("eidas")
                        .request(
                                sso(),
                                Stream.concat(MINIMUM.stream(), Stream.of(optional))
                                        .toList()));
    }

    private static Message login(String profile, String country, String user, Message request) throws Exception {
        try (Journey journey = new Journey(Demo.shared(), country, user, "")) {
            return journey.loginAt(new HandmadeSp(profile), request);
        }
    }

    private static String sso() {
        return Demo.shared().url(Server.NODE_DE) + "/saml/sso";
    }
}
