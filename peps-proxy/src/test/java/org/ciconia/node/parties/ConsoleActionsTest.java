package org.ciconia.node.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.HandmadeIdp;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The party's page, and what its buttons say before they act. */
class ConsoleActionsTest {
    private final AdminApi admin = TestNode.SERVER.admin();
    private final StaffBrowser staff = new StaffBrowser();

    @BeforeEach
    void register() {
        Federation.register();
    }

    @Test
    void disablingRemovingAndGoingBackFirstSayWhoIsAffected() throws Exception {
        Federation.finish(Federation.serviceAsks("DE"));
        admin.change("national", Map.of("level", "low")).ok();
        Document party = staff.open("/parties/national");

        for (Document page : List.of(
                staff.click(party, "Disable"),
                staff.click(party, "Remove"),
                staff.click(staff.click(party, "undo changes"), "Go back to"))) {
            assertThat(page.select("[data-affected] a").eachText()).contains("service");
        }
        assertThat(admin.get("/api/parties/national").get("enabled").asBoolean())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"disable", "remove"})
    void anActionOnAnOldVersionShowsWhatChangedAndLetsYouGoOn(String action) {
        Document stale = staff.open("/parties/national/" + action);
        JsonNode changed = admin.change("national", Map.of("level", "low")).ok();

        Document conflict = staff.send(stale);
        assertThat(conflict.select("[data-unseen]").text()).contains("level: high → low");
        assertThat(admin.get("/api/parties/national").get("version")).isEqualTo(changed.get("version"));

        staff.send(conflict);
        assertThat(admin.get("/api/parties/national/history").at("/0/action").asString())
                .isEqualTo(action.equals("remove") ? "remove" : "change enabled");
    }

    @Test
    void aDoubleClickEndsOnThePartysPage() {
        Document question = staff.open("/parties/national/disable");
        staff.send(question);

        assertThat(staff.send(question).location()).endsWith("/parties/national");
    }

    @Test
    void enablingAnOldVersionIsRefused() {
        admin.call("POST", "/api/parties/national/disable", null).ok();
        Document stale = staff.open("/parties/national");
        admin.change("national", Map.of("allowUnencrypted", true)).ok();

        assertThat(staff.press(stale, "Enable").text()).contains("allow-unencrypted: (not set) → true");
        assertThat(admin.get("/api/parties/national").get("enabled").asBoolean())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"POST, /enable", "POST, /disable", "POST, /refresh", "DELETE, ''"})
    void theApiTakesAVersionForEachAction(String method, String action) {
        assertThat(admin.call(method, "/api/parties/national" + action, null, "If-Match", "0")
                        .body())
                .contains("version-conflict");
    }

    @Test
    void aRemovedPartyIsListedAndRestored() {
        staff.send(staff.open("/parties/national/remove"));
        assertThat(admin.get("/api/removed?kind=idp").at("/0/name").asString()).isEqualTo("national");

        Document question = staff.open(staff.open("/removed")
                .expectFirst("[data-party=national] .button")
                .absUrl("href"));
        assertThat(question.text()).contains("citizens could reach it at once");
        assertThat(staff.send(question).text()).contains("Citizens can reach it");
        assertThat(staff.open("/removed").select("[data-party=national]")).isEmpty();
    }

    @Test
    void theHistoryShowsValuesAndCertificates() {
        Credential kept = Federation.IDP.first();
        admin.change("national", Map.of("level", "low", "metadata", new HandmadeIdp("national", kept, kept).metadata()))
                .ok();

        assertThat(staff.open("/parties/national/history")
                        .expectFirst("[data-version]")
                        .text())
                .contains(
                        "level: high → low",
                        "signing certificate: removed",
                        Certificates.fingerprint(Federation.IDP.second().certificate()))
                .doesNotContain(Certificates.fingerprint(kept.certificate()));
    }

    @Test
    void thePartysPageShowsItsSettingsMappingAndCases() {
        admin.change(
                        "national",
                        Map.of(
                                "preset",
                                "ldap",
                                "attributes",
                                "born=dateOfBirth:dd/MM/yyyy",
                                "contexts",
                                "urn:mfa=high"))
                .ok();
        TestNode.bean(Outcomes.class).count("national", "level-too-low");

        Document page = staff.open("/parties/national");
        assertThat(page.select("[data-settings]").text()).contains("Level high", "Preset ldap");
        assertThat(page.select("[data-mapping] tr").eachText())
                .contains("born attribute dateOfBirth:dd/MM/yyyy", "sn attribute surname", "urn:mfa level high");
        assertThat(page.select("a").eachAttr("href")).contains("/cases?party=national&code=level-too-low");
    }

    @Test
    void aRefusedActionHasAPageOfItsOwn() {
        Document refused = staff.send(staff.open("/parties/national/refresh"));

        assertThat(staff.open(refused.location()).text()).contains("did not come from a URL");
        assertThat(staff.click(refused, "Back to the party").location()).endsWith("/parties/national");
    }

    @ParameterizedTest
    @CsvSource({
        "/nowhere, nothing at this address",
        "/metadata/idp, nothing at this address",
        "/assets/ciconia.css, nothing at this address",
        "/error, nothing at this address",
        "/sign-out, does not take this kind of request",
        "/parties/national/rollback, 'to'",
        "/new/robot, is not one of",
        "/sign-in, Identity providers"
    })
    void everyAdminUrlGivesAPageOfTheConsole(String path, String text) {
        Document page = staff.open(path);

        assertThat(page.select("nav[aria-label=Console]")).isNotEmpty();
        assertThat(page.text()).contains(text);
    }
}
