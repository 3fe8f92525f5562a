package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.Hop;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.browser.Walk;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Forger;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Leg;
import org.ciconia.system.support.Message;
import org.ciconia.system.support.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Whole logins, by the command and over each IP version. */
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
            Needs.ipv6();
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
        Needs.ipv6();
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

    @Test
    void aRequestMayComeByRedirectOrByPost() throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit post = Leg.PORTAL_ASKS_DE.reach(journey);
            journey.send(Leg.PORTAL_ASKS_DE
                    .forger()
                    .redirect(post, Forger.unsigned(Message.in(post)).xml()));
            Visit redirect = Leg.ES_ASKS_IDP.reach(journey);
            Visit form = new Visit(URI.create(Forger.place(redirect)), List.of(Map.entry("SAMLRequest", "")));

            assertThat(journey.finish(Leg.ES_ASKS_IDP.forger().resend(form, Message.in(redirect)))
                            .succeeded())
                    .isTrue();
        }
    }

    @Test
    void relayStateReturnsUnchanged() {
        try (Journey journey = Journey.spanish()) {
            journey.send(Leg.PORTAL_ASKS_DE.reach(journey).with("RelayState", "a \"b\" <c> & ñ"));
            assertThat(Leg.DE_ANSWERS_PORTAL.reach(journey).field("RelayState")).hasValue("a \"b\" <c> & ñ");
        }
    }

    @Test
    void anIdentifierIsStableAndDiffersBetweenCitizens() {
        assertThat(identifierOf("lucia")).isEqualTo(identifierOf("lucia")).isNotEqualTo(identifierOf("mateo"));
    }

    @Test
    void subjectsThatDifferByAWideSpaceAreDifferentCitizens() throws Exception {
        try (Journey padded = Journey.spanish();
                Journey wide = Journey.spanish()) {
            assertThat(padded.finish(Leg.IDP_ANSWERS_ES.altered(padded, m -> m.text("NameID", "\n  lucia ")))
                            .attributes()
                            .get("eIdentifier"))
                    .isEqualTo(identifierOf("lucia"));
            assertThat(wide.finish(Leg.IDP_ANSWERS_ES.altered(wide, m -> m.text("NameID", "lucia\u2003")))
                            .attributes()
                            .get("eIdentifier"))
                    .hasSize(1)
                    .isNotEqualTo(identifierOf("lucia"));
        }
    }

    private List<String> identifierOf(String user) {
        try (Journey journey = new Journey(demo, "ES", user, "/services/library")) {
            return journey.finish().attributes().get("eIdentifier");
        }
    }
}
