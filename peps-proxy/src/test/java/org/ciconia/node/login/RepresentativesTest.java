package org.ciconia.node.login;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.ConsentingBrowser.login;
import static org.ciconia.node.support.Partners.IDP;
import static org.ciconia.node.support.Partners.LEGAL;
import static org.ciconia.node.support.Partners.NATURAL;
import static org.ciconia.node.support.Partners.SP;
import static org.ciconia.node.support.Partners.adding;
import static org.ciconia.node.support.Partners.attribute;
import static org.ciconia.node.support.Partners.connector;
import static org.ciconia.node.support.Partners.eidasRequest;
import static org.ciconia.node.support.Partners.idp;
import static org.ciconia.node.support.Partners.replacing;
import static org.ciconia.node.support.Partners.request;
import static org.ciconia.node.support.Partners.set;
import static org.ciconia.node.support.Partners.sp;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import java.util.Map;
import org.ciconia.node.support.ConsentingBrowser;
import org.ciconia.node.support.NodeMessage;
import org.ciconia.node.support.TestNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Someone who acts for a person or a company. Everyone here is invented. */
class RepresentativesTest {
    private static final String OF_REPRESENTATIVE = NATURAL + "representative/";
    private static final String ROSA = attribute(OF_REPRESENTATIVE + "PersonIdentifier", "rosa")
            + attribute(OF_REPRESENTATIVE + "CurrentGivenName", "Rosa")
            + attribute(OF_REPRESENTATIVE + "CurrentFamilyName", "Vidal")
            + attribute(OF_REPRESENTATIVE + "DateOfBirth", "1960-02-01");
    private static final String FIRM =
            attribute(LEGAL + "LegalPersonIdentifier", "HRB 1") + attribute(LEGAL + "LegalName", "Storch GmbH");

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add("idp", "idp", idp(IDP), "level", "high", "allowUnencrypted", true));
    }

    @Test
    void aServiceGetsAPersonsRepresentativeOnlyIfItCanTellThemApart() {
        ok(add("sp", "shop", sp(SP, set(0, NATURAL + "CurrentFamilyName"))));
        assertThat(login(request("", ""), adding(ROSA)).logged()).contains("representation-unsupported");
        ok(TestNode.change("shop", Map.of("representatives", true)));

        assertThat(login(request("", ""), adding(ROSA)).attributes())
                .containsOnly(
                        entry("PersonIdentifier", login(request("", "")).text("NameID")),
                        entry("CurrentFamilyName", "Peña"),
                        entry(
                                "representative/PersonIdentifier",
                                login(request("", ""), replacing(">ana<", ">rosa<"))
                                        .text("NameID")),
                        entry("representative/CurrentGivenName", "Rosa"),
                        entry("representative/CurrentFamilyName", "Vidal"));
    }

    @Test
    void aCompanysLoginNamesItsRepresentative() {
        ok(add("sp", "shop", sp(SP, set(0, LEGAL + "LegalName*"))));

        assertThat(login(request("", ""), adding(FIRM, ROSA)).attributes())
                .contains(entry("LegalName", "Storch GmbH"), entry("representative/CurrentFamilyName", "Vidal"))
                .doesNotContainKeys("CurrentFamilyName", "representative/DateOfBirth");
    }

    @Test
    void aRepresentativeIsNeverDroppedOrConfusedWithThePersonRepresented() {
        ok(add("sp", "shop", sp(SP, ""), "representatives", true));

        assertThat(login(request("", ""), adding(attribute(OF_REPRESENTATIVE + "Gender", "Female")))
                        .logged())
                .contains("attribute-missing");
        assertThat(login(request("", ""), adding(attribute(OF_REPRESENTATIVE + "CurrentFamilyName", "Vidal")))
                        .logged())
                .contains("attribute-missing");
        assertThat(login(request("", ""), adding(attribute(LEGAL + "representative/LegalName", "Storch GmbH")))
                        .logged())
                .contains("the representative's identifier");
        assertThat(login(request("", ""), adding(ROSA.replace(">rosa<", ">ana<")))
                        .logged())
                .contains("subject-unusable");
    }

    @Test
    void aRepresentativeCrossesTheBorderThroughConsent() {
        ok(add("peer", "el", connector("Test:connector:1"), "country", "EL"));
        ConsentingBrowser visitor = new ConsentingBrowser();
        NodeMessage answer = visitor.answer(
                visitor.ask(eidasRequest(LEGAL + "LegalPersonIdentifier*", LEGAL + "LegalName*")), adding(FIRM, ROSA));

        assertThat(visitor.read())
                .contains("on behalf of someone else", "Storch GmbH", "About you, as the representative", "Vidal");
        assertThat(answer.attributes()).containsEntry("representative/DateOfBirth", "1960-02-01");
        assertThat(answer.attributes().get("representative/PersonIdentifier")).matches("DE/EL/[0-9a-f]{64}");
        assertThat(answer.toString()).contains("RepresentativeFamilyName", "eidas-natural-rep:CurrentFamilyNameType");
    }
}
