package org.ciconia.system.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.PageAudit;
import org.ciconia.system.support.UsesSharedDemo;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@UsesSharedDemo
class ConsoleIT {
    private static final String NAME = "<i>Second</i> & \"IdP\"";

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
            page.fill("#token", es.token());
            page.click("text=Sign in with the token");
            register(page);

            page.click("text=Run a test login");
            page.click("button:text-is('Sign in')");
            assertThat(page.getAttribute("[data-test-passed]", "data-test-passed"))
                    .isEqualTo("true");
            PageAudit.pass(page, "console-report");
            page.navigate(es.url() + "/parties/from-console");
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
                    "new/sp",
                    "new/peer",
                    "parties/nobody")) {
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
