package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** pysaml2 and SATOSA, each as an IdP and as a service, set up as docs/products.md says. */
@UsesSharedDemo
class PythonProductsIT {
    private static final int PYSAML2 = 9001;
    private static final int SATOSA_SP = 9002;
    private static final int SATOSA_IDP = 9003;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    private static String gunicorn;
    private static Recipes recipes;
    private static ProductServers programs;

    private final Demo demo = Demo.shared();

    @BeforeAll
    static void startPysaml2() throws IOException {
        gunicorn = Prerequisites.pythonTool("gunicorn");
        Prerequisites.tool("xmlsec1");
        recipes = new Recipes();
        programs = new ProductServers(folder);
        programs.write("pysaml2-sp.yaml", recipes.file("pysaml2-sp.yaml"));
        serve(
                "pysaml2_app:app",
                PYSAML2,
                "/sp/metadata",
                Map.of("PYTHONPATH", Run.HOME.resolve("src/test/python").toString()));
    }

    @AfterAll
    static void stop() {
        if (programs != null) {
            programs.close();
        }
    }

    @AfterEach
    void reset() {
        Stream.of(Server.NODE_ES, Server.NODE_DE, Server.IDP_MOCK)
                .forEach(server -> new DemoAdmin(demo, server).reset());
    }

    @Test
    void pysaml2AsAServiceGetsWhatItRequestsByOid() throws IOException {
        programs.write("pysaml2-sp.yaml", recipes.file("pysaml2-sp.yaml"));
        recipes.register("pysaml2-sp");
        assertLuciaReachesPysaml2();
    }

    @Test
    void pysaml2AsAServiceThatSignsNeedsNoSettingAtTheNode() throws IOException {
        programs.write("pysaml2-sp.yaml", recipes.file("pysaml2-sp.yaml") + recipes.file("pysaml2-sp-signing.yaml"));
        recipes.register("pysaml2-signing");
        assertLuciaReachesPysaml2();
    }

    @Test
    void theMockAloneGivesPysaml2WhatItRequestsByEidasName() throws IOException {
        String settings = trusting(demo.url(Server.IDP_MOCK) + "/es/metadata/idp", "pysaml2-sp.yaml")
                .replace("[givenName, sn]", "[FirstName, FamilyName]")
                .replace("[mail]", "[DateOfBirth]");
        programs.write("pysaml2-sp.yaml", settings + recipes.file("pysaml2-sp-signing.yaml"));
        new DemoAdmin(demo, Server.IDP_MOCK)
                .add("sp", "pysaml2", recipes.url(PYSAML2, "/sp/metadata"), "enabled", true)
                .ok();
        assertThat(ProductLogin.ofLuciaAt(recipes.url(PYSAML2, "/sp/login")))
                .contains(
                        entry("FirstName", "Lucía"),
                        entry("FamilyName", "Castañeda Ruiz"),
                        entry("DateOfBirth", "1984-03-09"));
    }

    @Test
    void satosaAsAServicePassesTheCitizenOnToItsOwnApplication() throws IOException {
        programs.write("pysaml2-sp.yaml", trusting(recipes.url(SATOSA_SP, "/front/metadata"), "pysaml2-sp.yaml"));
        startSatosa("satosa-sp.yaml", SATOSA_SP);
        recipes.register("satosa-sp");
        assertLuciaReachesPysaml2();
    }

    @Test
    void pysaml2AsASpanishIdp() throws IOException {
        programs.write("pysaml2-idp.yaml", recipes.file("pysaml2-idp.yaml"));
        recipes.register("pysaml2-idp");
        assertInesReachesThePortalThrough("pysaml2-idp");
    }

    @Test
    void satosaAsASpanishIdpInFrontOfAnother() throws IOException {
        programs.write("pysaml2-idp.yaml", trusting(recipes.url(SATOSA_IDP, "/back/metadata"), "pysaml2-idp.yaml"));
        startSatosa("satosa-idp.yaml", SATOSA_IDP);
        recipes.register("satosa-idp");
        assertInesReachesThePortalThrough("satosa-idp");
    }

    private void assertLuciaReachesPysaml2() {
        Map<String, String> shown = ProductLogin.ofLuciaAt(recipes.url(PYSAML2, "/sp/login"));
        assertThat(shown)
                .doesNotContainKeys("DateOfBirth", "schacDateOfBirth")
                .contains(
                        entry("givenName", "Lucía"),
                        entry("sn", "Castañeda Ruiz"),
                        entry("mail", "lucia@example.org"),
                        entry("context", Level.SUBSTANTIAL.uri()));
        assertThat(shown.get("NameID")).matches(ProductLogin.SPANIARD_IN_GERMANY);
    }

    private void assertInesReachesThePortalThrough(String idp) {
        Outcome first = loginThrough(idp);
        assertThat(first.problem())
                .as(() -> demo.logged(Server.NODE_ES, String.valueOf(first.reference())))
                .isNull();
        assertThat(first.level()).isEqualTo("low");
        assertThat(first.attributes())
                .contains(
                        entry("givenName", List.of("Inés")),
                        entry("surname", List.of("Ibáñez Inventada")),
                        entry("eMail", List.of("ines@example.org")))
                .doesNotContainKey("dateOfBirth");
        assertThat(first.attributes().get("eIdentifier"))
                .isEqualTo(loginThrough(idp).attributes().get("eIdentifier"))
                .singleElement()
                .asString()
                .matches(ProductLogin.SPANIARD_IN_GERMANY);
    }

    private Outcome loginThrough(String idp) {
        LoginChoices wish = new LoginChoices(Country.of("ES"), null, null, null, idp);
        try (Journey journey = new Journey(demo, wish, demo.url(Server.PORTAL) + "/services/library")) {
            return journey.finish();
        }
    }

    /** The recipe's settings, with another partner in the node's place. */
    private static String trusting(String metadataUrl, String file) {
        return recipes.file(file).replaceFirst("url: \"[^\"]*", "url: \"" + metadataUrl);
    }

    private static void startSatosa(String file, int port) throws IOException {
        programs.write(file, recipes.file(file));
        serve(
                "satosa.wsgi:app",
                port,
                "/back/metadata",
                Map.of("SATOSA_CONFIG", file, "SATOSA_STATE_ENCRYPTION_KEY", Crypto.randomToken()));
    }

    private static void serve(String application, int port, String page, Map<String, String> environment)
            throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                gunicorn, "--preload", "--no-control-socket", "--bind", "127.0.0.1:" + recipes.port(port), application);
        command.environment().putAll(environment);
        command.environment().put("PYTHONDONTWRITEBYTECODE", "1");
        programs.start(command, () -> answers(recipes.url(port, page)));
    }

    private static boolean answers(String url) {
        try {
            return AdminApi.send("GET", url, null).status() == 200;
        } catch (CompletionException notListening) {
            return false;
        }
    }
}
