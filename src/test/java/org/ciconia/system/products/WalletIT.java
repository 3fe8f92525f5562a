package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.PageAudit;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.EmbeddedServer;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wallets that share no code with the node sign citizens in at the German node. The module tests have a case for each check. */
@UsesSharedDemo
class WalletIT {
    private static final String LIBRARIES = "/opt/ciconia-node";
    private static final String GERMAN_AT_HOME = "DE/DE/[0-9a-f]{64}";

    /** Each fault of the test wallet, with the problem that a test login names. */
    private static final String FAULTS = """
            wrong-key=signature-invalid
            alg-none=algorithm-not-allowed
            untrusted-issuer=pid-issuer-untrusted
            other-country=pid-country-wrong
            wrong-type=pid-type-wrong
            expired=pid-expired
            revoked=pid-revoked
            suspended=pid-suspended
            no-status-list=pid-status-unknown
            unreferenced-disclosure=disclosure-invalid
            repeated-disclosure=disclosure-invalid
            missing-attribute=attribute-missing
            no-key-binding=key-binding-missing
            wrong-holder-key=key-binding-invalid
            wrong-sd-hash=sd-hash-wrong
            wrong-nonce=nonce-wrong
            wrong-audience=audience-wrong
            skewed-clock=message-from-future
            stale=message-expired
            unencrypted=wallet-answer-invalid
            extra-claims=
            """;

    private final Demo demo = Demo.shared();
    private final DemoAdmin node = new DemoAdmin(demo, Server.NODE_DE);

    @TempDir
    Path folder;

    @AfterEach
    void reset() {
        node.reset();
        fault("none");
    }

    @Test
    void aWalletOnNpmsLibrariesSignsInToThePortalAndToAnOpenIdConnectClient() throws IOException {
        Prerequisites.file(LIBRARIES + "/node_modules/@openid4vc/openid4vp");
        Prerequisites.tool("openssl");
        int clientPort = EmbeddedServer.freePort();
        try (ProductServers programs = new ProductServers(folder)) {
            programs.start(script("wallet.mjs", EmbeddedServer.freePort()), () -> hasWritten("scheme.json"));
            programs.start(
                    script("openid_client_app.mjs", demo.url(Server.NODE_DE), clientPort),
                    () -> hasWritten("client.json"));
            registerWallet(folder.resolve("scheme.json").toString());
            demo.ciconia(
                            "sp",
                            "add",
                            folder.resolve("client.json").toString(),
                            "--profile=oidc",
                            "--node=DE",
                            "--enable")
                    .succeeded();

            try (Journey journey = byWallet(demo.url(Server.PORTAL) + "/services/address")) {
                Outcome outcome = journey.finish();
                assertThat(outcome.problem()).as(() -> demo.log(Server.NODE_DE)).isNull();
                assertThat(outcome.attributes().get("surname")).containsExactly("Störchlein");
                assertThat(outcome.attributes().get("eIdentifier").get(0)).matches(GERMAN_AT_HOME);
            }
            try (Journey journey = byWallet("http://localhost:" + clientPort + "/")) {
                Map<String, String> shown = journey.until("p[data-name]").page().select("p[data-name]").stream()
                        .collect(Collectors.toMap(claim -> claim.attr("data-name"), Element::text));
                assertThat(shown.get("sub")).matches(GERMAN_AT_HOME);
                assertThat(shown)
                        .containsEntry("family_name", "Störchlein")
                        .containsEntry("birthdate", "1964-08-12")
                        .containsEntry("email", "erika@example.org");
            }
        }
        assertThat(demo.log(Server.NODE_DE)).doesNotContain("Störchlein", "T-1234");
    }

    @Test
    void theCommandsWalkTheTestWalletAndATestLoginNamesEachFault() {
        registerTestWallet();

        assertThat(demo.ciconia("login", "--country=DE", "--idp=wallet", "--user=ilse")
                        .succeeded()
                        .out())
                .contains("/wallet/return", "Brückenau");
        demo.ciconia("idp", "test", "wallet", "--node=DE", "--user=greta").succeeded();
        assertThat(FAULTS.lines().map(line -> line.split("=", -1)[0]).map(fault -> fault + "=" + problemWith(fault)))
                .containsExactlyElementsOf(FAULTS.lines().toList());
    }

    @Test
    void inABrowserACitizenDeclinesTriesAgainAndShares() throws IOException {
        registerTestWallet();
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.newContext().newPage();
            page.navigate(demo.url(Server.PORTAL) + "/services/address");
            page.check("input[name=country][value=DE]");
            page.locator("form button").first().click();
            page.click("button[name=idp][value=wallet]");
            page.waitForSelector("a[data-wallet]");
            PageAudit.pass(page, "node-wallet");
            page.click("a[data-wallet]");
            page.waitForSelector("[data-test-wallet]");
            PageAudit.pass(page, "test-wallet");
            page.click("button[value=decline]");
            assertThat(page.locator("[data-problem]").getAttribute("data-problem"))
                    .isEqualTo("login-cancelled");
            page.click("button[value=again]");
            page.click("a[data-wallet]");
            page.selectOption("#username", "ilse");
            page.click("button[value=share]");

            assertThat(page.locator("[data-signed-in]").getAttribute("data-signed-in"))
                    .isEqualTo(Level.HIGH.key());
            assertThat(page.locator("main").innerText()).contains("Brückenau");
        }
    }

    private String problemWith(String fault) {
        fault(fault);
        return node.test("wallet", "greta", null).path("problem").asString("");
    }

    private void fault(String fault) {
        new DemoAdmin(demo, Server.IDP_MOCK)
                .call("PUT", "/api/faults/wallet?fault=" + fault, null)
                .ok();
    }

    private void registerTestWallet() {
        registerWallet(demo.url(Server.IDP_MOCK) + "/wallet/scheme.json");
    }

    private void registerWallet(String scheme) {
        demo.ciconia("idp", "add", scheme, "--profile=wallet", "--id=wallet", "--level=high", "--node=DE", "--enable")
                .succeeded();
    }

    private Journey byWallet(String url) {
        return new Journey(demo, new LoginChoices(Country.of("DE"), null, null, null, "wallet"), url);
    }

    private boolean hasWritten(String file) {
        return folder.resolve(file).toFile().length() > 0;
    }

    private static ProcessBuilder script(String name, Object... arguments) {
        ProcessBuilder command = new ProcessBuilder(
                Prerequisites.tool("node"),
                Run.HOME.resolve("src/test/node/" + name).toString(),
                LIBRARIES);
        for (Object argument : arguments) {
            command.command().add(argument.toString());
        }
        return command;
    }
}
