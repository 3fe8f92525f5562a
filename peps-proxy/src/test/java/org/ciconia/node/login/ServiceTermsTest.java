package org.ciconia.node.login;

import static java.util.Map.entry;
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
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.node.support.ConsentingBrowser;
import org.ciconia.node.support.NodeMessage;
import org.ciconia.node.support.TestNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A service's own names, level and identifiers. */
class ServiceTermsTest {
    private static final String OTHER = "urn:test:other-sp";

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add(
                "idp",
                "idp",
                idp(IDP),
                "level",
                "high",
                "allowUnencrypted",
                true,
                "attributes",
                "matricula=studentNumber"));
    }

    @Test
    void aWellKnownNameIsAnsweredUnderThatName() {
        ok(add(
                "sp",
                "shop",
                sp(
                        SP,
                        set(
                                0,
                                "urn:oid:2.5.4.42*",
                                "urn:oid:1.3.6.1.4.1.25178.1.2.3",
                                "sn",
                                "http://www.stork.gov.eu/1.0/dateOfBirth"))));
        NodeMessage answer = login(request("", ""));

        assertThat(answer.attributes())
                .contains(
                        entry("urn:oid:2.5.4.42", "Ana"),
                        entry("urn:oid:1.3.6.1.4.1.25178.1.2.3", "19800131"),
                        entry("sn", "Peña"),
                        entry("http://www.stork.gov.eu/1.0/dateOfBirth", "19800131"))
                .hasSize(5);
        assertThat(answer.toString())
                .contains("Name=\"sn\" NameFormat=\"urn:oasis:names:tc:SAML:2.0:attrname-format:basic\"");
    }

    @Test
    void aServiceThatRequestsNothingGetsItsList() {
        ok(add(
                "sp",
                "shop",
                sp(SP, ""),
                "preset",
                "ldap",
                "attributes",
                List.of("born=dateOfBirth:dd/MM/yyyy", "uid=eIdentifier", "adult=isAgeOver:18", "sex=gender:M/F/X")));
        NodeMessage answer = login(request("", ""), adding(attribute(NATURAL + "Gender", "Female")));

        assertThat(answer.attributes())
                .containsOnly(
                        entry("urn:oid:2.5.4.42", "Ana"),
                        entry("urn:oid:2.5.4.4", "Peña"),
                        entry("urn:oid:0.9.2342.19200300.100.1.3", "ana@example.org"),
                        entry("born", "31/01/1980"),
                        entry("uid", answer.text("NameID")),
                        entry("adult", ">=18"),
                        entry("sex", "F"));
    }

    @Test
    void aListAddsNothingToWhatMetadataRequests() {
        ok(add("sp", "shop", sp(SP, set(0, "first")), "preset", "eidas", "attributes", "first=givenName"));

        assertThat(login(request("", "")).attributes()).containsOnlyKeys("PersonIdentifier", "first");
    }

    @Test
    void aRequiredAttributeOfAListStopsTheLoginWhenItIsMissing() {
        ok(add("sp", "shop", sp(SP, ""), "attributes", "phone=phoneNumber", "requiredAttributes", "phoneNumber"));

        assertThat(login(request("", "")).logged()).contains("attribute-missing");
    }

    @Test
    void aRequestForCertainValuesNeverGetsOthers() {
        String only = set(0, "sn")
                .replace(
                        "/></Attr",
                        "><AttributeValue xmlns='urn:oasis:names:tc:SAML:2.0:assertion'>Ruiz</AttributeValue></RequestedAttribute></Attr");

        ok(add("sp", "shop", sp(SP, only)));

        assertThat(login(request("", "")).attributes()).containsOnlyKeys("PersonIdentifier");
        assertThat(login(request("", ""), replacing("Peña", "Ruiz")).attributes())
                .containsEntry("sn", "Ruiz");
    }

    @Test
    void aSetThatCannotBeServedRefusesOnlyItsOwnLogins() {
        ok(add("sp", "shop", sp(SP, set(0, "sn") + set(1, "urn:shoe-size*"))));

        assertThat(TestNode.call("POST", "/api/parties/shop/check?offline=true", "")
                        .body())
                .contains("set 1", "urn:shoe-size");
        assertThat(login(request("", "")).attributes()).containsEntry("sn", "Peña");
        assertThat(login(request("AttributeConsumingServiceIndex='1'", "")).logged())
                .contains("attribute-unknown");
    }

    @Test
    void theLeastLevelHoldsWhateverIsAsked() {
        ok(add("sp", "shop", sp(SP, ""), "leastLevel", "high"));

        assertThat(new ConsentingBrowser().ask(request("", "")).text("AuthnContextClassRef"))
                .isEqualTo(LOA + "high");
        assertThat(login(request("", context("maximum", LOA + "low"))).logged()).contains("level-too-low");
    }

    @Test
    void aDeclaredNationalAttributeIsReleasedOnlyWhenAskedFor() {
        ok(add("sp", "shop", sp(SP, set(0, TestNode.STUDENT_NUMBER + "*") + set(1, "sn"))));

        assertThat(login(request("", ""), adding(attribute("matricula", "4711")))
                        .attributes())
                .containsEntry(TestNode.STUDENT_NUMBER, "4711");
        assertThat(login(request("AttributeConsumingServiceIndex='1'", ""), adding(attribute("matricula", "4711")))
                        .toString())
                .doesNotContain(">4711<");
    }

    @Test
    void twoNewPrivateServicesCannotMatchTheirRecords() {
        ok(add("sp", "town", sp(SP, "")));
        ok(add("sp", "bank", sp("urn:test:bank", ""), "sector", "private"));
        ok(add("sp", "club", sp("urn:test:club", ""), "sector", "private"));

        assertThat(Stream.of(SP, "urn:test:bank", "urn:test:club").map(ServiceTermsTest::identifierAt))
                .doesNotHaveDuplicates()
                .allMatch(identifier -> identifier.matches("DE/DE/[0-9a-f]{64}"));
    }

    @ParameterizedTest
    @CsvSource({"public, private", "private, public"})
    void noOrdinaryStepChangesAServicesIdentifiers(String sector, String later) {
        String first = "urn:test:" + sector;
        String moved = first + ":moved";
        ok(add("sp", sector, sp(first, ""), "sector", sector));
        String identifier = identifierAt(first);

        ok(TestNode.call(
                "POST", "/api/apply", List.of(TestNode.definition("sp", sector, sp(moved, ""), "sector", later))));
        assertThat(identifierAt(moved)).isEqualTo(identifier);
        ok(TestNode.call(
                "POST",
                "/api/apply?prune=true",
                List.of(
                        TestNode.definition("sp", sector + "-renamed", sp(moved, ""), "sector", later),
                        TestNode.definition("idp", "idp", idp(IDP), "allowUnencrypted", true))));
        assertThat(identifierAt(moved)).isEqualTo(identifier);
        ok(TestNode.call("DELETE", "/api/parties/" + sector + "-renamed", ""));
        ok(add("sp", sector + "-again", sp(moved, ""), "sector", later));
        assertThat(identifierAt(moved)).isEqualTo(identifier);
    }

    @Test
    void aServiceThatTakesOverAnothersOldEntityIdGetsItsOwnIdentifiers() {
        ok(add("sp", "mover", sp("urn:test:old", ""), "sector", "private"));
        ok(TestNode.change("mover", Map.of("metadata", sp("urn:test:new", ""))));
        ok(add("sp", "heir", sp("urn:test:old", ""), "sector", "private"));

        assertThat(identifierAt("urn:test:old")).isNotEqualTo(identifierAt("urn:test:new"));
    }

    @Test
    void aRollbackBringsTheEarlierIdentifiersBack() {
        ok(add("sp", "undone", sp(OTHER, "")));
        String shared = identifierAt(OTHER);
        ok(TestNode.call(
                "POST",
                "/api/apply?confirm=true",
                List.of(TestNode.definition("sp", "undone", sp(OTHER, ""), "identifier", "pairwise"))));
        assertThat(identifierAt(OTHER)).isNotEqualTo(shared);

        ok(TestNode.call("POST", "/api/parties/undone/rollback?to=1&confirm=true", ""));
        assertThat(identifierAt(OTHER)).isEqualTo(shared);
    }

    private static String identifierAt(String service) {
        return login(request("", "").replace(SP, service)).text("NameID");
    }
}
