package org.ciconia.system.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Journey;
import org.ciconia.system.support.Leg;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A message works once, and only in the browser that began its login. */
class SingleUseIT {
    private static final int THREADS = 20;

    @ParameterizedTest
    @EnumSource
    void aReplayIsRefused(Leg leg) {
        try (Journey journey = Journey.spanish()) {
            Visit visit = leg.reach(journey);
            assertThat(journey.finish(visit).succeeded()).isTrue();
            leg.assertRefuses(journey, visit, "message-replayed");
        }
    }

    @ParameterizedTest
    @MethodSource("org.ciconia.system.support.Leg#responses")
    void anAssertionIdCannotReturnInANewResponse(Leg leg) throws Exception {
        String id = "_" + UUID.randomUUID();
        try (Journey first = Journey.spanish();
                Journey second = Journey.spanish()) {
            assertThat(first.finish(leg.altered(first, m -> m.set("Assertion", "ID", id)))
                            .succeeded())
                    .isTrue();
            leg.assertRefuses(second, leg.altered(second, m -> m.set("Assertion", "ID", id)), "message-replayed");
        }
    }

    @ParameterizedTest
    @MethodSource("org.ciconia.system.support.Leg#responses")
    void anotherBrowserCannotUseAnAnswerOrSpoilIt(Leg leg) {
        try (Journey owner = Journey.spanish();
                Journey other = Journey.spanish();
                Journey cookieless = Journey.spanish()) {
            Visit answer = leg.reach(owner);
            leg.reach(other);
            leg.assertRefuses(other, answer, "browser-wrong");
            leg.assertRefuses(cookieless, answer, "cookie-missing");
            assertThat(owner.finish(answer).succeeded()).isTrue();
        }
    }

    @Test
    void anotherBrowserCannotGiveConsent() {
        try (Journey owner = Journey.spanish();
                Journey other = Journey.spanish()) {
            Visit consent = owner.before(Server.NODE_ES, "/consent/values");
            Visit othersConsent = other.before(Server.NODE_ES, "/consent/values");
            assertThat(other.finish(consent).problem()).isEqualTo("browser-wrong");
            assertThat(other.finish(othersConsent.with(
                                    "values", consent.field("values").orElseThrow()))
                            .problem())
                    .isEqualTo("form-invalid");
        }
    }

    @ParameterizedTest
    @MethodSource("org.ciconia.system.support.Leg#responses")
    void ofTwentyCopiesAtOnceExactlyOneWins(Leg leg) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (Journey journey = Journey.spanish()) {
            Visit answer = leg.reach(journey);
            CyclicBarrier together = new CyclicBarrier(THREADS);
            Callable<Arrival> post = () -> {
                together.await();
                return journey.open(answer);
            };
            List<Arrival> arrivals = new ArrayList<>();
            for (Future<Arrival> done : threads.invokeAll(Collections.nCopies(THREADS, post))) {
                arrivals.add(done.get());
            }
            Map<Boolean, List<Arrival>> won = arrivals.stream()
                    .collect(Collectors.partitioningBy(arrival -> arrival.hop().status() < 400));

            assertThat(won.get(true)).hasSize(1);
            assertThat(journey.finish(won.get(true).get(0)).succeeded()).isTrue();
            assertThat(won.get(false)).allSatisfy(loser -> {
                assertThat(loser.hop().status()).isEqualTo(400);
                assertThat(journey.finish(loser).problem()).isEqualTo("message-replayed");
            });
        } finally {
            threads.shutdown();
        }
    }
}
