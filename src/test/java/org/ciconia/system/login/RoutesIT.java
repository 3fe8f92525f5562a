package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;

import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.Hop;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Walk;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Prerequisites;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Whole logins, by the command and over each IP version. */
@UsesSharedDemo
class RoutesIT {
    private final Demo demo = Demo.shared();

    @ParameterizedTest
    @CsvSource({
        "ES, --ipv6, ::1, IPv6, Castañeda Ruiz",
        "ES, --ipv4, 127.0.0.1, IPv4, Castañeda Ruiz",
        "DE, --ipv6, ::1, IPv6, Köhlbrand",
        "DE, --ipv4, 127.0.0.1, IPv4, Köhlbrand"
    })
    void signsInOverOneFamily(String country, String flag, String address, String shown, String surname) {
        if (shown.equals("IPv6")) {
            Prerequisites.ipv6();
        }
        JsonNode login = demo.ciconia("login", "--country", country, flag, "--json")
                .succeeded()
                .json();

        assertThat(login.get("status").asString()).isEqualTo("success");
        assertThat(login.get("level").asString()).isEqualTo("substantial");
        assertThat(login.get("ipVersion").asString()).isEqualTo(shown);
        assertThat(login.at("/attributes/surname/0").asString()).isEqualTo(surname);
        assertThat(login.at("/attributes/eIdentifier/0").asString()).matches(country + "/DE/[0-9a-f]{64}");
        assertThat(login.get("hops").findValuesAsString("remoteAddress")).containsOnly(address);
        assertThat(login.get("hops").findValuesAsString("url").stream()
                        .anyMatch(url -> url.startsWith(demo.url(Server.NODE_ES))))
                .as("passes through the Spanish node")
                .isEqualTo(country.equals("ES"));
    }

    @ParameterizedTest
    @CsvSource({"ES, 0", "ES, 1", "DE, 0", "DE, 1"})
    void signsInWhileTheFamilyChangesAtEveryHop(String country, int first) {
        Prerequisites.ipv6();
        try (Browser browser = new Browser(demo.data().tlsCertificate())) {
            Walk walk = new Walk(
                    browser,
                    new LoginChoices(Country.of(country), null, null, null),
                    hop -> hop % 2 == first ? Family.IPV6 : Family.IPV4);
            Outcome outcome = walk.from(demo.url(Server.PORTAL));

            assertThat(outcome.succeeded()).isTrue();
            assertThat(outcome.hops()).extracting(Hop::remoteAddress).contains("::1", "127.0.0.1");
        }
    }
}
