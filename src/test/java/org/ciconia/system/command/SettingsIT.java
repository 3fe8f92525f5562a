package org.ciconia.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Soon;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A demo whose settings the operator has edited. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SettingsIT {
    private static Demo demo;

    @BeforeAll
    static void start() throws IOException {
        demo = new Demo();
        demo.edit(
                Server.NODE_ES,
                "level: high\n      metadata: [../metadata/mock",
                "level: substantial\n      metadata: [../metadata/mock");
        demo.edit(Server.PORTAL, "  database:", "  session-lifetime: 5s\n  database:");
        demo.edit(Server.IDP_MOCK, "  database:", "  limits.login-lifetime: 5s\n  database:");
        demo.up();
    }

    @AfterAll
    static void stop() {
        demo.close();
    }

    @Test
    void anIdpCountsOnlyUpToItsRegisteredLevel() {
        assertThat(demo.ciconia("login", "--user", "mateo", "--json")
                        .succeeded()
                        .json()
                        .get("level")
                        .asString())
                .isEqualTo("substantial");
        assertThat(demo.ciconia("login", "--level", "high", "--json")
                        .json()
                        .get("problem")
                        .asString())
                .isEqualTo("level-unavailable");
    }

    @Test
    void loginsAndSessionsExpire() throws InterruptedException {
        try (Journey signedIn = new Journey(demo, "DE", "greta", "/services/address");
                Journey slow = new Journey(demo, "DE", "greta", "/services/address")) {
            assertThat(signedIn.finish().succeeded()).isTrue();
            slow.before(Server.IDP_MOCK, "/login");
            Thread.sleep(5100);

            assertThat(slow.finish().problem()).isEqualTo("login-unknown");
            assertThat(signedIn.open(Visit.get(demo.url(Server.PORTAL) + "/services/address"))
                            .redirect())
                    .hasPath("/login");
        }
    }

    @Order(Integer.MAX_VALUE)
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "algorithms: [ecdsa-sha256], country: DE | has no key for the algorithms",
                "country: DE, algoritms: [rsa-sha512] | parties[0]: 'algoritms' is not a setting",
                "country: FR | Service providers and IdPs must be in DE"
            })
    void aPartyThatCouldNeverWorkStopsTheStart(String lines, String message) throws IOException {
        assertThat(restartWith(
                        "      country: DE\n      metadata: [../metadata/portal",
                        "      " + lines.replace(", ", "\n      ") + "\n      metadata: [../metadata/portal"))
                .contains("node-de did not start", message);
    }

    @Test
    void anEidasPeerIsRefusedWhileItsAnchorIsWrongAndTheNodeStillStarts() throws IOException {
        Path anchor = demo.data().root().resolve("metadata/node-el-anchor.pem");
        byte[] right = Files.readAllBytes(anchor);
        try (Journey greek = new Journey(demo, "EL", "nikos", "/services/address")) {
            Visit answer = greek.before(Server.NODE_DE, "/saml/acs");
            Files.write(anchor, Files.readAllBytes(anchor.resolveSibling("node-es-anchor.pem")));
            Soon.holds("it is refused", () -> demo.log(Server.NODE_DE).contains("party el is refused"));

            assertThat(greek.finish(answer).problem()).isEqualTo("metadata-not-trusted");
        }
        demo.ciconia("restart", "node-de").succeeded();
        Files.write(anchor, right);

        Soon.holds("it is back", () -> demo.log(Server.NODE_DE).contains("party el is trusted again"));
        demo.ciconia("login", "--country", "EL", "--user", "nikos").succeeded();
    }

    /** It leaves the node down, so these tests come last. */
    private static String restartWith(String old, String replacement) throws IOException {
        demo.edit(Server.NODE_DE, old, replacement);
        return demo.ciconia("restart", "node-de").err();
    }
}
