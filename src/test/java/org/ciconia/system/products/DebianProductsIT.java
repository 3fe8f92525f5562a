package org.ciconia.system.products;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.cli.demo.Server;
import org.ciconia.cli.login.Wish;
import org.ciconia.saml.model.Country;
import org.ciconia.system.support.Api;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Message;
import org.ciconia.system.support.SimpleSamlPhp;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Other people's SAML, registered from the metadata that it publishes itself. */
class DebianProductsIT {
    private final Demo demo = Demo.shared();
    private final Api es = new Api(demo, Server.NODE_ES);
    private final Api de = new Api(demo, Server.NODE_DE);
    private final Api mock = new Api(demo, Server.IDP_MOCK);

    @TempDir(cleanup = org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS)
    Path folder;

    @AfterEach
    void reset() {
        Stream.of(es, de, mock).forEach(Api::reset);
    }

    @Test
    void simpleSamlPhpIsAnIdpOnceTheReportsAdviceIsTaken() throws Exception {
        try (SimpleSamlPhp php = new SimpleSamlPhp(folder, demo.data().root().resolve("metadata/node-es-sp.xml"))) {
            es.add("idp", "php", php.metadataUrl(), "nameIdFormat", "transient").ok();
            JsonNode report = es.test("php", "ana", "ana-demo");
            assertThat(report.findValuesAsString("code"))
                    .contains("level-too-low", "subject-unusable", "attribute-missing");
            assertThat(report.get("attributes").toString()).contains("ldap");

            es.change(
                            "php",
                            Map.of(
                                    "preset",
                                    "ldap",
                                    "subject",
                                    "uid",
                                    "contexts",
                                    "urn:oasis:names:tc:SAML:2.0:ac:classes:Password=low",
                                    "enabled",
                                    true))
                    .ok();
            try (Journey journey = new Journey(
                    demo,
                    new Wish(Country.of("ES"), null, "ana", "ana-demo", "php"),
                    demo.url(Server.PORTAL) + "/services/library")) {
                assertThat(Message.in(journey.before(Server.NODE_ES, "/saml/acs"))
                                .xml())
                        .contains("aes128-cbc");
                assertThat(journey.finish().attributes().get("surname")).containsExactly("Peña");
            }
        }
    }

    @Test
    void shibbolethAndMellonGetASpanishCitizenFromTheGermanNode() throws IOException {
        signInToBoth(de, demo.url(Server.NODE_DE) + "/metadata/idp");
    }

    @Test
    void theMockAloneServesThemAsATestIdp() throws IOException {
        signInToBoth(mock, demo.url(Server.IDP_MOCK) + "/es/metadata/idp");
    }

    private void signInToBoth(Api idp, String entityId) throws IOException {
        try (ApacheSps sps = new ApacheSps(folder, entityId)) {
            idp.add("sp", "shibboleth", sps.url("/Shibboleth.sso/Metadata"), "enabled", true)
                    .ok();
            // Mellon's own metadata requests no attribute.
            String mellon =
                    Api.send("GET", sps.url("/mellon/saml/metadata"), null).body();

            idp.add(
                            "sp",
                            "mellon",
                            mellon.replace("</SPSSODescriptor>", ApacheSps.REQUESTED + "</SPSSODescriptor>"),
                            "enabled",
                            true)
                    .ok();
            for (String product : List.of("shibboleth", "mellon")) {
                try (Journey journey = new Journey(
                        demo, new Wish(Country.of("ES"), null, "lucia", null), sps.url("/" + product + "/page.html"))) {
                    assertThat(journey.until("#surname").page().text())
                            .as(product)
                            .isEqualTo("Castañeda Ruiz");
                }
            }
        }
    }
}
