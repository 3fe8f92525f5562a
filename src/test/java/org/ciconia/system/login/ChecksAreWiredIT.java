package org.ciconia.system.login;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.LoginMessage;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.system.support.Visits;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each server checks each of its messages. The single checks are tested in the modules, with the test kit's cases. */
@UsesSharedDemo
@Order(1)
class ChecksAreWiredIT {
    @ParameterizedTest
    @EnumSource
    void aMessageThatItsSenderSignsAgainPassesOnlyOnce(LoginMessage message) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit visit = message.altered(journey, unchanged -> {});

            assertThat(journey.finish(visit).attributes()).containsEntry("surname", List.of("Castañeda Ruiz"));
            try (Journey other = Journey.spanish()) {
                message.assertRefuses(other, visit, "message-replayed");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aStrangersKeyIsRefused(LoginMessage message) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = message.reach(journey);

            message.assertRefuses(
                    journey,
                    Visits.resend(new Forger(TestKeys.rsa("stranger")), genuine, Visits.messageIn(genuine)),
                    "signature-invalid");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"IDP_ANSWERS_ES", "ES_ANSWERS_DE", "DE_ANSWERS_PORTAL"})
    void aRefusalOfAnAssertionReachesTheCitizenWithItsReference(LoginMessage message) throws Exception {
        try (Journey journey = Journey.spanish()) {
            message.assertRefuses(
                    journey, message.altered(journey, m -> m.text("Audience", "urn:elsewhere")), "audience-wrong");
        }
    }
}
