package org.ciconia.system.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.PageAudit;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@UsesSharedDemo
class ConsoleIT {
    private static final String NAME = "<i>Second</i> & \"IdP\"";
    private static final String LONG_NAME = "w".repeat(63);

    private final Demo demo = Demo.shared();
    private final DemoAdmin es = new DemoAdmin(demo, Server.NODE_ES);

    @AfterEach
    void reset() {
        es.reset();
    }

    @Test
    void fromAnEmptyFormToACitizensLogin() throws IOException {
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.newContext().newPage();

            page.navigate(es.url());
            PageAudit.pass(page, "console-sign-in");
            signIn(page);
            register(page);

            page.click("text=Run a test login");
            page.click("button:text-is('Sign in')");
            assertThat(page.getAttribute("[data-test-passed]", "data-test-passed"))
                    .isEqualTo("true");
            PageAudit.pass(page, "console-report");
            assertThat(page.innerText("main")).contains("Peña Vidal");
            page.reload();
            assertThat(page.innerText("main")).contains("would succeed").doesNotContain("Peña Vidal");
            page.click("text=Back to from-console");
            page.click("button:text-is('Enable')");
            page.waitForSelector("text=Citizens can reach it");
            PageAudit.pass(page, "console-party");

            page.navigate(demo.url(Server.PORTAL) + "/services/address");
            page.check("input[value=ES]");
            page.click("button:text-is('Continue')");
            page.click("text=Agree and sign in");
            assertThat(page.innerText("[value=from-console]")).isEqualTo(NAME);
            page.click("[value=from-console]");

            page.click("button:text-is('Sign in')");
            page.click("text=Send my details");
            assertThat(page.innerText("[data-signed-in]")).contains("Castañeda Ruiz");

            page.navigate(es.url());
            assertThat(page.innerText("[data-party=from-console]")).contains(NAME, "1 succeeded");
            PageAudit.pass(page, "console-parties");
            for (String path : List.of(
                    "api",
                    "parties/from-console/history",
                    "parties/from-console/edit",
                    "parties/from-console/disable",
                    "new/peer",
                    "nowhere")) {
                page.navigate(es.url() + "/" + path);
                PageAudit.pass(page, "console-" + path.replaceAll(".*/", ""));
            }
            assertThat(page.request()
                            .post(es.url() + "/parties/from-console/disable")
                            .status())
                    .as("a form without its token")
                    .isEqualTo(403);
        }
    }

    @Test
    void twoTabsBackAndReloadLoseNothingAndUndoNothing() throws IOException, SQLException {
        Credential key = TestKeys.rsa("partner");
        es.add(
                        "sp",
                        LONG_NAME,
                        new HandmadeSp("stork").metadata(),
                        "profile",
                        "stork",
                        "displayName",
                        "W".repeat(90),
                        "allowedAttributes",
                        "surname")
                .ok();
        es.add("idp", "two-tabs", new HandmadeIdp("tabs", key, key).metadata(), "level", "high")
                .ok();
        try (Chromium chromium = new Chromium()) {
            BrowserContext browser = chromium.newContext();
            Page first = browser.newPage();
            first.navigate(es.url() + "/parties/two-tabs/edit");
            signIn(first);
            Page second = browser.newPage();
            second.navigate(es.url() + "/parties/two-tabs/edit");
            first.selectOption("#level", "low");
            save(first);

            second.fill("#displayName", "Mine");
            save(second);
            second.goBack();
            second.fill("#displayName", "Mine");
            second.setInputFiles(
                    "#file",
                    new FilePayload(
                            "new.xml",
                            "text/xml",
                            new HandmadeIdp("tabs").metadata().getBytes(UTF_8)));
            save(second);
            second.reload();
            assertThat(second.innerText("main")).contains("level: high → low", "new.xml");
            assertThat(es.get("/api/parties/two-tabs").get("version").asInt()).isEqualTo(2);
            PageAudit.pass(second, "console-conflict");

            letSessionRunOut(browser);
            save(second);
            signIn(second);
            save(second);
            JsonNode party = es.get("/api/parties/two-tabs");
            assertThat(party.get("level").asString()).isEqualTo("low");
            assertThat(party.get("displayName").asString()).isEqualTo("Mine");
            assertThat(party.get("certificates")).hasSize(2);

            second.navigate(es.url() + "/parties/two-tabs/rollback?to=1");
            PageAudit.pass(second, "console-rollback");
            removeAndRestore(first);
        }
    }

    private void removeAndRestore(Page page) throws IOException {
        page.navigate(es.url() + "/parties/" + LONG_NAME);
        page.click("a:text-is('Remove')");
        page.click("button:text-is('Remove')");
        page.waitForURL("**/history");
        page.goBack();
        assertThat(page.innerText("main")).contains("It has been removed");
        page.goForward();
        PageAudit.pass(page, "console-long-history");
        page.click("text=removed parties");
        PageAudit.pass(page, "console-removed");
        page.click("[data-party=" + LONG_NAME + "] .button");
        page.click("button:text-is('Restore')");
        page.waitForSelector("[data-settings]");
        PageAudit.pass(page, "console-long-party");
        page.click("a:text-is('Change')");
        assertThat(page.isChecked("[name=allowedAttributes][value=surname]")).isTrue();
        PageAudit.pass(page, "console-sp");
    }

    private void letSessionRunOut(BrowserContext browser) throws SQLException {
        try (Connection db = DriverManager.getConnection(
                        "jdbc:sqlite:" + demo.data().of(Server.NODE_ES).resolve("node.db"));
                PreparedStatement expire = db.prepareStatement("UPDATE tickets SET expires_at = 0 WHERE hash = ?")) {
            expire.setString(1, Crypto.sha256Hex("Staff:" + browser.cookies().get(0).value));
            assertThat(expire.executeUpdate()).isOne();
        }
    }

    private void signIn(Page page) {
        page.fill("#token", es.token());
        page.click("text=Sign in with the token");
        page.waitForSelector("text=Sign out");
    }

    private static void save(Page page) {
        String form = page.url();
        page.click("button:text-is('Save')");
        page.waitForURL(url -> !url.equals(form));
    }

    private void register(Page page) throws IOException {
        page.click("text=Add an identity provider");
        page.fill("#name", "from-console");
        page.fill("#displayName", NAME);
        page.selectOption("#level", "high");
        page.fill("#metadata", "<html>");
        page.click("text=Save as a draft");
        page.waitForSelector("[data-finding=xml-malformed]");
        assertThat(page.inputValue("#displayName")).isEqualTo(NAME);
        PageAudit.pass(page, "console-form");
        page.fill("#metadata", Files.readString(demo.data().root().resolve("metadata/mock-es2-idp.xml")));
        page.click("text=Save as a draft");
    }
}
