package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.LoginMessage;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.system.support.Visits;
import org.ciconia.testkit.Message;
import org.junit.jupiter.api.Test;

/** A login that does not succeed travels back as a SAML status, and ends on a page that says why. */
@UsesSharedDemo
class EndingsIT {

    @Test
    void tooLowALevelHasOneReferenceInEveryLog() {
        try (Journey journey = new Journey(Demo.shared(), "ES", "carmen", "/services/address")) {
            assertThat(Visits.messageIn(LoginMessage.IDP_ANSWERS_ES.reach(journey))
                            .statusCodes())
                    .containsExactly("Responder", "NoAuthnContext");
            assertThat(Visits.messageIn(LoginMessage.DE_ANSWERS_PORTAL.reach(journey))
                            .statusCodes())
                    .containsExactly("Responder", "QAANotSupported");
            Outcome outcome = journey.finish();

            assertThat(outcome.message()).isEqualTo("This service needs a stronger way to sign in");
            for (Server server : List.of(Server.IDP_MOCK, Server.NODE_ES, Server.NODE_DE, Server.PORTAL)) {
                assertThat(Demo.shared().logged(server, outcome.reference())).contains("level-too-low");
            }
        }
    }

    @Test
    void aCancelAtTheIdpTravelsBackToThePortal() {
        try (Journey journey = Journey.spanish()) {
            journey.send(journey.before(Server.IDP_MOCK, "/login").with("action", "cancel"));
            Message answer = Visits.messageIn(LoginMessage.DE_ANSWERS_PORTAL.reach(journey));
            Outcome outcome = journey.finish();

            assertThat(answer.statusCodes()).containsExactly("Responder", "AuthnFailed");
            assertThat(outcome.problem()).isEqualTo("login-cancelled");
            assertThat(outcome.message()).isEqualTo("You cancelled signing in");
        }
    }
}
