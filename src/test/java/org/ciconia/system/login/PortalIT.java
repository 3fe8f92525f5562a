package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;

import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Leg;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Services, deep links and signing out. */
class PortalIT {
    private final String portal = Demo.shared().url(Server.PORTAL);

    @Test
    void returnsToThePageThatWasAskedFor() {
        String link = "/services/library/books/a%20b?page=2&sort=%C3%B1";
        try (Journey journey = new Journey(Demo.shared(), "ES", "lucia", link)) {
            assertThat(journey.open(Leg.DE_ANSWERS_PORTAL.reach(journey)).redirect())
                    .hasToString(portal + link);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://elsewhere.example/",
                "//elsewhere.example",
                "/services/address%0d%0aX:1",
                "@elsewhere.example"
            })
    void doesNotFollowALinkToAnywhereElse(String next) {
        try (Journey journey = new Journey(Demo.shared(), "ES", "lucia", "/login?next=" + next)) {
            assertThat(journey.open(Leg.DE_ANSWERS_PORTAL.reach(journey)).redirect())
                    .hasToString(portal + "/services/address");
        }
    }

    @Test
    void aSessionOpensOnlyServicesThatItsLevelAndAttributesMeet() {
        try (Journey journey = Journey.spanish()) {
            journey.finish();
            assertThat(journey.open(Visit.get(portal + "/services/library"))
                            .hop()
                            .status())
                    .isEqualTo(200);
            assertThat(journey.open(Visit.get(portal + "/services/tax")).redirect())
                    .hasPath("/login");
            assertThat(journey.open(Visit.get(portal + "/services/none")).hop().status())
                    .isEqualTo(404);
        }
    }

    @Test
    void aHighLevelDoesNotOpenAServiceWhoseAttributesWereNotShared() {
        try (Journey journey = new Journey(Demo.shared(), "ES", "mateo", "/services/library")) {
            assertThat(journey.finish().level()).isEqualTo("high");
            assertThat(journey.open(Visit.get(portal + "/services/address")).redirect())
                    .hasPath("/login");
        }
    }

    @Test
    void signingOutEndsTheSessionOnTheServerToo() {
        try (Journey journey = Journey.spanish()) {
            journey.finish();
            Visit service = Visit.get(portal + "/services/address");
            Visit signOut = journey.open(service).next().orElseThrow();
            var stolen = journey.browser().cookies().getCookies();

            assertThat(journey.open(signOut.without("_csrf")).hop().status()).isEqualTo(403);
            assertThat(journey.open(signOut.with("_csrf", "A".repeat(48) + "_".repeat(48)))
                            .hop()
                            .status())
                    .isEqualTo(403);
            assertThat(journey.open(signOut).redirect()).hasPath("/signed-out");
            stolen.forEach(journey.browser().cookies()::addCookie);
            assertThat(journey.open(service).redirect()).hasPath("/login");
        }
    }
}
