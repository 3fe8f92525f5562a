package org.ciconia.node.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.HandmadeIdp;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** The console and the API find the same, before and after saving. */
class FindingsTest {
    private final AdminApi admin = TestNode.SERVER.admin();
    private final StaffBrowser staff = new StaffBrowser();

    @BeforeEach
    void reset() {
        TestNode.reset();
    }

    @ParameterizedTest
    @CsvSource({
        "unsigned, metadata-unsigned",
        "altered, metadata-signature-invalid",
        "aggregate, metadata-unsigned",
        "aggregate, cache-duration-invalid"
    })
    void whatThePublishedDocumentShowsIsKept(String kind, String code) {
        String metadata = metadata(kind);
        JsonNode before = admin.call("POST", "/api/check?offline=true", Map.of("kind", "idp", "metadata", metadata))
                .ok()
                .get("findings");
        List<String> codes = before.findValuesAsString("code");
        assertThat(codes).contains(code);

        Document checked = staff.send(staff.open("/new/idp"), "name", "found", "file", metadata, "check", "true");
        assertThat(findingsOn(checked)).isEqualTo(codes);
        assertThat(findingsOn(staff.send(checked))).isEqualTo(codes);
        assertThat(findingsOn(staff.send(staff.open("/parties/found/edit"), "check", "true")))
                .isEqualTo(codes);
        assertThat(admin.change("found", Map.of("level", "high")).ok().get("findings"))
                .isEqualTo(before);
        assertThat(admin.call("POST", "/api/parties/found/check?offline=true", null)
                        .ok()
                        .get("findings"))
                .isEqualTo(before);
    }

    @Test
    void aSoundSignatureIsNotWarnedOf() {
        assertThat(admin.add("idp", "sound", metadata("signed")).ok().findValuesAsString("code"))
                .noneMatch(code -> code.startsWith("metadata-"));
    }

    @Test
    void aBrokenSignatureIsOnTheFrontPage() {
        admin.add("idp", "altered", metadata("altered"), "enabled", true).ok();

        assertThat(staff.open("/").text()).contains("signature does not verify");
    }

    @Test
    void aPartyThatWasStoredWithoutItsFindingsIsJudgedByItsCopy() {
        admin.add("idp", "older", metadata("altered")).ok();
        assertThat(TestNode.bean(JdbcClient.class)
                        .sql(
                                "UPDATE parties SET state = json_remove(state, '$.asPublished') WHERE name = 'older' AND state LIKE '%asPublished%'")
                        .update())
                .isOne();

        assertThat(findingsOn(staff.open("/parties/older"))).contains("metadata-signature-invalid");
    }

    @Test
    void settingsThatContradictEachOtherAreNotBlamedOnTheMetadata() {
        AdminApi.Reply reply = admin.add(
                "sp",
                "torn",
                Federation.SERVICE.metadata(),
                "attributes",
                "sn=surname",
                "requiredAttributes",
                "surname",
                "allowedAttributes",
                "givenName");

        assertThat(reply.errors()).containsExactly("settings-refused");
        assertThat(reply.body()).contains("The settings of party torn", "which allowed-attributes leaves out");
    }

    private static String metadata(String kind) {
        String unsigned = new HandmadeIdp("found").metadata();
        return switch (kind) {
            case "unsigned" -> unsigned;
            case "aggregate" ->
                "<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata' cacheDuration='soon'>" + unsigned
                        + "</EntitiesDescriptor>";
            case "signed" ->
                AdminApi.send("GET", TestNode.URL + "/metadata/idp", null).body();
            default -> metadata("signed").replace("/saml/sso", "/other/sso");
        };
    }

    private static List<String> findingsOn(Document page) {
        return page.select("[data-finding]").eachAttr("data-finding");
    }
}
