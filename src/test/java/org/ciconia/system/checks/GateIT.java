package org.ciconia.system.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.stream.Stream;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.system.support.Forger;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Leg;
import org.ciconia.system.support.Message;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Input that must be turned away before anything reads it. */
class GateIT {
    static Stream<Arguments> documents() {
        return Stream.of(Leg.values())
                .flatMap(leg -> Stream.of(
                        arguments(leg, "xml-doctype", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"),
                        arguments(leg, "xml-too-deep", "<a>".repeat(5000) + "</a>".repeat(5000)),
                        arguments(leg, "xml-malformed", "<a><b></a>"),
                        arguments(leg, "message-unexpected", "<a/>"),
                        arguments(leg, "message-too-large", "<a>" + " ".repeat(256 * 1024) + "</a>")));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("documents")
    void isRefusedByName(Leg leg, String code, String xml) throws Exception {
        try (Journey journey = Journey.spanish()) {
            leg.assertRefuses(journey, Forger.carrying(leg.reach(journey), xml), code);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ES_ANSWERS_DE", "DE_ANSWERS_PORTAL"})
    void aCommentThatSplitsAValueIsRefusedThoughTheSignatureHolds(Leg leg) throws Exception {
        try (Journey journey = Journey.spanish()) {
            Visit genuine = leg.reach(journey);
            String split =
                    new String(Message.bytesIn(genuine), UTF_8).replace("Castañeda Ruiz", "Castañeda<!----> Ruiz");
            leg.assertRefuses(journey, Forger.carrying(genuine, split), "xml-value-split");
        }
    }

    @Test
    void aDeflateBombIsRefused() throws Exception {
        try (Journey journey = Journey.spanish()) {
            Leg leg = Leg.PORTAL_ASKS_DE;
            leg.assertRefuses(
                    journey, leg.forger().redirect(leg.reach(journey), " ".repeat(8_000_000)), "message-too-large");
        }
    }

    @Test
    void badFormsAreRefusedByName() {
        try (Journey journey = Journey.spanish()) {
            Leg leg = Leg.PORTAL_ASKS_DE;
            Visit genuine = leg.reach(journey);
            Visit doubled = new Visit(
                    genuine.url(),
                    Stream.concat(genuine.form().stream(), genuine.form().stream())
                            .toList());
            leg.assertRefuses(journey, doubled, "parameter-repeated");
            leg.assertRefuses(journey, genuine.without("SAMLRequest"), "message-missing");
            leg.assertRefuses(journey, genuine.with("SAMLRequest", "%%%"), "encoding-invalid");
            leg.assertRefuses(journey, genuine.with("SAMLRequest", "A".repeat(600_000)), "message-too-large");
            leg.assertRefuses(journey, genuine.with("RelayState", "x".repeat(1025)), "relay-state-too-long");
            assertThat(journey.finish(genuine).succeeded())
                    .as("the genuine request is not used up")
                    .isTrue();
        }
    }
}
