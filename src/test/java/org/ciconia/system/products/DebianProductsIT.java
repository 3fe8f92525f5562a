package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DemoAdmin;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.SimpleSamlPhp;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.system.support.Visits;
import org.ciconia.testkit.AdminApi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Other people's SAML, registered from the metadata that it publishes itself, as docs/products.md says. */
@UsesSharedDemo
class DebianProductsIT {
    private final Demo demo = Demo.shared();
    private final DemoAdmin es = new DemoAdmin(demo, Server.NODE_ES);
    private final DemoAdmin de = new DemoAdmin(demo, Server.NODE_DE);
    private final DemoAdmin mock = new DemoAdmin(demo, Server.IDP_MOCK);
    private final Recipes recipes = new Recipes();

    @TempDir(cleanup = org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS)
    Path folder;

    @AfterEach
    void reset() {
        Stream.of(es, de, mock).forEach(DemoAdmin::reset);
    }

    @Test
    void simpleSamlPhpIsAnIdpOnceTheReportsAdviceIsTaken() throws Exception {
        try (SimpleSamlPhp php =
                new SimpleSamlPhp(folder, demo.data().root().resolve("metadata/node-es-sp.xml"), recipes.port(9005))) {
            es.add("idp", "php", php.metadataUrl(), "nameIdFormat", "transient").ok();
            JsonNode report = es.test("php", "ana", "ana-demo");
            assertThat(report.findValuesAsString("code"))
                    .contains("level-too-low", "subject-unusable", "attribute-missing");
            assertThat(report.get("attributes").toString()).contains("ldap");

            es.reset();
            recipes.register("simplesamlphp");
            try (Journey journey = new Journey(
                    demo,
                    new LoginChoices(Country.of("ES"), null, "ana", "ana-demo", "simplesamlphp"),
                    demo.url(Server.PORTAL) + "/services/library")) {
                assertThat(Visits.messageIn(journey.before(Server.NODE_ES, "/saml/acs"))
                                .xml())
                        .contains("aes128-cbc");
                assertThat(journey.finish().attributes().get("surname")).containsExactly("Peña");
            }
        }
    }

    @Test
    void shibbolethAndMellonAsShippedGetASpanishCitizenFromTheGermanNode() throws IOException {
        try (ApacheSps sps = new ApacheSps(folder, recipes)) {
            sps.startForTheGermanNode(ApacheSps.shippedAttributeMap());
            recipes.register("shibboleth");
            recipes.register("mellon");

            Map<String, String> shibboleth = ProductLogin.ofLuciaAt(sps.url("/shibboleth/page.html"));
            assertThat(shibboleth.get("persistent-id"))
                    .isEqualTo(shibboleth.get("REMOTE_USER"))
                    .matches(Pattern.quote(sps.germanNode() + "!" + sps.url("/shibboleth") + "!")
                            + ProductLogin.SPANIARD_IN_GERMANY);
            assertThat(shibboleth).containsEntry("Shib-AuthnContext-Class", Level.SUBSTANTIAL.uri());

            Map<String, String> mellon = ProductLogin.ofLuciaAt(sps.url("/mellon/page.html"));
            assertThat(mellon.get("MELLON_NAME_ID")).matches(ProductLogin.SPANIARD_IN_GERMANY);
            assertThat(mellon)
                    .containsEntry("MELLON_urn:oid:2.5.4.42", "Lucía")
                    .containsEntry("MELLON_urn:oid:2.5.4.4", "Castañeda Ruiz")
                    .containsEntry("MELLON_urn:oid:0.9.2342.19200300.100.1.3", "lucia@example.org");
        }
    }

    @Test
    void shibbolethGetsNamesOnceItsOwnLdapLinesAreOutOfTheirComment() throws IOException {
        try (ApacheSps sps = new ApacheSps(folder, recipes)) {
            sps.startForTheGermanNode(attributeMapWithLdap());
            recipes.register("shibboleth");
            assertThat(ProductLogin.ofLuciaAt(sps.url("/shibboleth/page.html")))
                    .containsEntry("givenName", "Lucía")
                    .containsEntry("sn", "Castañeda Ruiz")
                    .containsEntry("mail", "lucia@example.org");
        }
    }

    @Test
    void signingOutOfShibbolethOrMellonEndsTheSessionAtSimpleSamlPhp() throws Exception {
        Path idpFolder = Files.createDirectory(folder.resolve("php"));
        Path ours = Files.writeString(
                idpFolder.resolve("node.xml"),
                AdminApi.send("GET", demo.url(Server.NODE_DE) + "/metadata/plain/sp", null)
                        .body());
        try (SimpleSamlPhp php = new SimpleSamlPhp(idpFolder, ours, recipes.port(9005));
                ApacheSps sps = new ApacheSps(folder, recipes)) {
            sps.startForTheGermanNode(ApacheSps.shippedAttributeMap());
            de.add("sp", "shibboleth", sps.url("/Shibboleth.sso/Metadata"), "enabled", true)
                    .ok();
            de.add("sp", "mellon", sps.url("/mellon/saml/metadata"), "enabled", true)
                    .ok();
            de.add(
                            "idp",
                            "php",
                            php.metadataUrl(),
                            "nameIdFormat",
                            "transient",
                            "subject",
                            "uid",
                            "forceAuthn",
                            false,
                            "enabled",
                            true,
                            "contexts",
                            List.of("urn:oasis:names:tc:SAML:2.0:ac:classes:Password=low"))
                    .ok();

            Arrival shibboleth = signInAndOut(php, sps.url("/shibboleth/page.html"), sps.url("/Shibboleth.sso/Logout"));
            assertThat(shibboleth.page().text()).contains("Logout completed successfully");

            String bye = sps.url("/bye");
            Arrival mellon =
                    signInAndOut(php, sps.url("/mellon/page.html"), sps.url("/mellon/saml/logout?ReturnTo=" + bye));
            assertThat(mellon.hop().url()).isEqualTo(bye);
        }
    }

    /** Returns the page on which the logout ends. */
    private Arrival signInAndOut(SimpleSamlPhp php, String page, String logout) {
        try (Journey journey =
                new Journey(demo, new LoginChoices(Country.of("DE"), null, "ana", "ana-demo", "php"), page)) {
            journey.until("p[data-name]");
            assertThat(asksForAPassword(journey, php)).isFalse();

            Arrival end = journey.open(Visit.get(logout));
            for (int hops = 0; end.redirect() != null; hops++) {
                assertThat(hops).isLessThan(20);
                end = journey.open(end.next().orElseThrow());
            }

            assertThat(asksForAPassword(journey, php)).isTrue();
            assertThat(journey.send(Visit.get(page))
                            .until("[type=password], p[data-name]")
                            .page()
                            .select("[type=password]"))
                    .isNotEmpty();
            return end;
        }
    }

    /** Asks the IdP directly, because the node would demand a password even if the session were still open. */
    private boolean asksForAPassword(Journey journey, SimpleSamlPhp php) {
        Arrival arrival = journey.open(Visit.get(php.unsolicitedLogin(demo.url(Server.NODE_DE) + "/metadata/sp")));
        if (arrival.redirect() != null) {
            arrival = journey.open(arrival.next().orElseThrow());
        }
        assertThat(arrival.page().select("[type=password], [name=SAMLResponse]"))
                .hasSize(1);
        return arrival.page().selectFirst("[type=password]") != null;
    }

    @Test
    void theMockAloneServesThemAsATestIdp() throws IOException {
        try (ApacheSps sps = new ApacheSps(folder, recipes)) {
            sps.startForAMock(demo.url(Server.IDP_MOCK) + "/es/metadata/idp", ApacheSps.shippedAttributeMap());
            mock.add("sp", "shibboleth", sps.url("/Shibboleth.sso/Metadata"), "enabled", true)
                    .ok();
            mock.add("sp", "mellon", sps.url("/mellon/saml/metadata"), "enabled", true)
                    .ok();
            Map<String, String> shibboleth = ProductLogin.ofLuciaAt(sps.url("/shibboleth/page.html"));
            assertThat(shibboleth.get("persistent-id")).endsWith("!lucia");
            assertThat(shibboleth).containsEntry("Shib-AuthnContext-Class", Level.SUBSTANTIAL.uri());
            // Mellon asks for a transient NameID.
            assertThat(ProductLogin.ofLuciaAt(sps.url("/mellon/page.html")).get("MELLON_NAME_ID"))
                    .matches("_[0-9a-f]{40}");
        }
    }

    private static String attributeMapWithLdap() throws IOException {
        return ApacheSps.shippedAttributeMap()
                .replaceFirst("(?s)<!--(\\s*<Attribute name=\"urn:oid:2.5.4.3\".*?)-->", "$1");
    }
}
