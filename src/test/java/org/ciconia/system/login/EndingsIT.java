package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Leg;
import org.ciconia.system.support.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A login that does not succeed travels back as a SAML status, and ends on a page that says why. */
class EndingsIT {
    @ParameterizedTest
    @CsvSource({
        "NODE_DE, /login/country, AuthnFailed, 003002, login-cancelled, You cancelled signing in",
        "NODE_ES, /consent/types, RequestDenied, 202007, type-consent-refused, You chose not to share your details",
        "IDP_MOCK, /login, AuthnFailed, 003002, login-cancelled, You cancelled signing in",
        "NODE_ES, /consent/values, RequestDenied, 202012, value-consent-refused, You chose not to send your details"
    })
    void theCitizenSaysNo(Server server, String form, String status, String number, String code, String heading) {
        try (Journey journey = Journey.spanish()) {
            journey.send(journey.before(server, form).with("action", "cancel"));
            Message answer = Message.in(Leg.DE_ANSWERS_PORTAL.reach(journey));
            Outcome outcome = journey.finish();

            assertThat(answer.statusCodes()).containsExactly("Responder", status);
            assertThat(answer.find("StatusMessage").getTextContent()).startsWith(number + " - ");
            assertThat(answer.all("Assertion")).isEmpty();
            assertThat(outcome.problem()).isEqualTo(code);
            assertThat(outcome.message()).isEqualTo(heading);
        }
    }

    @Test
    void tooLowALevelHasOneReferenceInEveryLog() {
        try (Journey journey = new Journey(Demo.shared(), "ES", "carmen", "/services/address")) {
            assertThat(Message.in(Leg.IDP_ANSWERS_ES.reach(journey)).statusCodes())
                    .containsExactly("Responder", "NoAuthnContext");
            assertThat(Message.in(Leg.DE_ANSWERS_PORTAL.reach(journey)).statusCodes())
                    .containsExactly("Responder", "QAANotSupported");
            Outcome outcome = journey.finish();

            assertThat(outcome.message()).isEqualTo("This service needs a stronger way to sign in");
            for (Server server : List.of(Server.IDP_MOCK, Server.NODE_ES, Server.NODE_DE, Server.PORTAL)) {
                assertThat(Demo.shared().logged(server, outcome.reference())).contains("level-too-low");
            }
        }
    }

    @Test
    void aWrongPasswordMayBeTriedAgain() {
        try (Journey journey = Journey.spanish()) {
            Visit form = journey.before(Server.IDP_MOCK, "/login");
            assertThat(journey.open(form.with("password", "wrong"))
                            .page()
                            .select("[role=alert]")
                            .text())
                    .contains("do not match");
            assertThat(journey.finish(form).succeeded()).isTrue();
        }
    }

    @Test
    void anUnconnectedCountryIsNamed() {
        try (Journey journey = new Journey(Demo.shared(), "FR", null, "/services/address")) {
            assertThat(journey.finish().problem()).isEqualTo("country-unknown");
        }
    }
}
