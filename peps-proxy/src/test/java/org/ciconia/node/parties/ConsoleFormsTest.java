package org.ciconia.node.parties;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.node.support.Federation;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.TestKeys;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The console's forms lose nothing, and overwrite nothing. */
class ConsoleFormsTest {
    private static final Credential NEW_KEY = TestKeys.rsa("second");
    private static final String NEW_METADATA = new HandmadeIdp("formed", NEW_KEY, NEW_KEY).metadata();

    private final AdminApi admin = TestNode.SERVER.admin();
    private final StaffBrowser staff = new StaffBrowser();
    private Document form;

    @BeforeEach
    void openTheForm() {
        TestNode.reset();
        Credential key = TestKeys.rsa("partner");
        admin.add("idp", "formed", new HandmadeIdp("formed", key, key).metadata(), "level", "high")
                .ok();
        form = staff.open("/parties/formed/edit");
    }

    @Test
    void aConflictShowsTheOtherChangeAndKeepsBoth() {
        staff.send(form, "level", "low");

        Document conflict = staff.send(form, "displayName", "Mine", "file", NEW_METADATA);
        assertThat(conflict.select("[data-unseen]").text()).contains("by token", "level: high → low");
        assertThat(conflict.select("[data-clashes]")).isEmpty();
        assertThat(party().get("displayName").asString()).isEqualTo("formed");

        staff.send(conflict);
        assertThat(party().get("displayName").asString()).isEqualTo("Mine");
        assertThat(party().get("level").asString()).isEqualTo("low");
        assertThat(hasNewKey()).isTrue();
    }

    @Test
    void aConflictNamesWhatBothChanged() {
        staff.send(form, "level", "low", "file", NEW_METADATA);

        assertThat(staff.send(form, "level", "minimal", "metadata", NEW_METADATA)
                        .select("[data-clashes]")
                        .text())
                .contains("Level, Metadata");
    }

    @Test
    void aReloadedFormStaysOnItsVersion() {
        staff.send(form, "level", "low");

        Document reloaded = staff.open(form.location());
        assertThat(reloaded.select("[data-unseen]").text()).contains("level: high → low");
        assertThat(staff.send(reloaded, "level", "high").text()).contains("Nothing was saved");
        assertThat(party().get("level").asString()).isEqualTo("low");
    }

    @Test
    void aDoubleClickSavesOnce() {
        staff.send(form, "level", "low");
        int version = party().get("version").asInt();

        assertThat(staff.send(form, "level", "low").location()).endsWith("/parties/formed");
        assertThat(party().get("version").asInt()).isEqualTo(version);
    }

    @Test
    void aChosenFileOutlastsRefusalsAndACheck() {
        Document refused = staff.send(form, "attributes", "sn=nothing", "file", NEW_METADATA);
        Document again = staff.send(refused, "attributes", "sn");
        assertThat(again.text()).contains("THEIRS=OURS", "chosen.xml");
        Document checked = staff.send(again, "attributes", "sn=surname", "check", "true");
        assertThat(hasNewKey()).isFalse();

        staff.send(checked);
        assertThat(hasNewKey()).isTrue();
    }

    @Test
    void aFileTooLargeToKeepIsNotPassedOver() {
        Document refused = staff.send(form, "attributes", "sn", "file", " ".repeat(5 << 20));

        assertThat(staff.send(refused, "attributes", "sn=surname").text()).contains("Choose chosen.xml again");
        assertThat(party().at("/definition/attributes").isMissingNode()).isTrue();
    }

    @Test
    void aFormOutlastsItsSessionButChangesNothingWithoutOne() {
        Document page = staff.open("/parties/formed");
        staff.letSessionRunOut();

        assertThat(staff.press(page, "Enable").text()).contains("Your session had ended");
        Document signIn = staff.send(form, "level", "low", "file", NEW_METADATA);
        assertThat(signIn.text()).contains("Your form is kept").doesNotContain("chosen.xml");
        assertThat(party().get("level").asString()).isEqualTo("high");
        assertThat(party().get("enabled").asBoolean()).isFalse();

        Document mistyped = staff.send(signIn, "token", "wrong");
        staff.send(staff.signIn(mistyped));
        assertThat(party().get("level").asString()).isEqualTo("low");
        assertThat(hasNewKey()).isTrue();
        assertThat(staff.send(form, "subject", "uid").select("#subject").val())
                .as("a form from before the new sign-in")
                .isEqualTo("uid");
    }

    @Test
    void aDraftOpensOnlyForItsAuthor() {
        Document refused = staff.send(form, "attributes", "sn", "file", NEW_METADATA);

        assertThat(refused.text()).contains("chosen.xml");
        assertThat(new StaffBrowser().open(refused.location()).text()).doesNotContain("chosen.xml");
    }

    @Test
    void aSessionThatHasRunOutStillNeedsItsFormToken() {
        staff.letSessionRunOut();

        assertThat(staff.send(form, "formToken", "other").location()).doesNotContain("draft");
    }

    @Test
    void untickingTheLastAllowedAttributeDoesNotAllowAll() {
        admin.add(
                        "sp",
                        "shop",
                        Federation.SERVICE.metadata(),
                        "profile",
                        "stork",
                        "allowedAttributes",
                        List.of("surname"))
                .ok();
        Document shop = staff.open("/parties/shop/edit");
        shop.select("[name=allowedAttributes]").removeAttr("checked");

        assertThat(staff.send(shop).text()).contains("No attribute is ticked");
        assertThat(staff.send(shop, "allowAll", "true").location()).endsWith("/parties/shop");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void signingOutLeavesNothingToSendAFormWith(boolean lapsed) {
        if (lapsed) {
            staff.letSessionRunOut();
        }
        staff.press(form, "Sign out");

        assertThat(staff.send(form, "level", "low").location())
                .contains("/sign-in")
                .doesNotContain("draft");
    }

    @ParameterizedTest
    @ValueSource(strings = {"//127.0.0.1:9/", "/\\127.0.0.1:9/", "http://127.0.0.1:9/"})
    void signingInLeadsOnlyToOurOwnPages(String next) {
        staff.letSessionRunOut();

        assertThat(staff.send(staff.open("/sign-in"), "token", admin.token(), "next", next)
                        .location())
                .isEqualTo(admin.url() + "/");
    }

    @Test
    void formsOfferOurAttributeNamesAndKeepAListAsItIs() {
        assertThat(form.select(".names code").eachText())
                .contains("surname", "studentNumber")
                .doesNotContain("eIdentifier");
        List<String> names =
                staff.open("/new/sp").select("[name=allowedAttributes]").eachAttr("value");
        assertThat(names).contains("surname", "studentNumber");
        List<String> allowed = names.stream().sorted().toList();
        admin.add("sp", "shop", Federation.SERVICE.metadata(), "profile", "stork", "allowedAttributes", allowed)
                .ok();

        staff.send(staff.open("/parties/shop/edit"), "displayName", "Shop");
        assertThat(admin.get("/api/parties/shop/history").at("/0/action").asString())
                .isEqualTo("change display-name");
    }

    private JsonNode party() {
        return admin.get("/api/parties/formed");
    }

    private boolean hasNewKey() {
        return party().toString().contains(Certificates.fingerprint(NEW_KEY.certificate()));
    }
}
