package org.ciconia.sensors.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.ciconia.sensors.ultimeter.Observation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here is ever closed or flushed, so each new Gathering finds what kill -9 would leave. */
class GatheringTest {
    private static final Instant TEN = Instant.parse("2026-03-01T10:00:00Z");

    private final AtomicLong uptime = new AtomicLong();
    private final List<String> log = new ArrayList<>();

    @TempDir
    Path spool;

    @Test
    void aQuarterHourIsJoinedAcrossAPowerCutThatToreALine() throws IOException {
        Gathering first = boot("a", TEN, false);
        first.setTime(TEN);
        first.add(warmth(10));
        Files.writeString(spool.resolve("journal/a_1/0.csv"), "\n5,,,,9\u0000\u0000", StandardOpenOption.APPEND);

        Gathering second = boot("b", Instant.EPOCH, false);
        second.add(warmth(20));
        pass(20);
        second.setTime(TEN.plusSeconds(25 * 60));
        second.closeEnded();

        assertThat(waiting()).containsExactly("2026-03-01T10:00:00Z 15.0");
        assertThat(spool.resolve("journal/a_1")).doesNotExist();
    }

    @Test
    void aWrongClockDatesNothingUntilTheServerHasToldTheTime() throws IOException {
        Gathering gathering = boot("a", TEN.minusSeconds(3 * 3600 + 7 * 60), false);
        gathering.add(warmth(1));
        pass(14);
        gathering.add(warmth(3));
        pass(2);
        gathering.add(warmth(8));
        pass(15);
        gathering.closeEnded();
        assertThat(waiting()).isEmpty();

        gathering.setTime(TEN.plusSeconds(31 * 60));
        gathering.closeEnded();

        assertThat(waiting()).containsExactly("2026-03-01T10:00:00Z 2.0", "2026-03-01T10:15:00Z 8.0");
        assertThat(log).singleElement().asString().contains("11220 s off");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBootThatNeverReachedTheServerIsSetAsideUnlessItsClockIsTrusted(boolean trusted) throws IOException {
        boot("a", TEN, trusted).add(warmth(10));

        Gathering second = boot("b", TEN.plusSeconds(3600), trusted);
        second.setTime(TEN.plusSeconds(3600));
        second.closeEnded();

        assertThat(waiting()).hasSize(trusted ? 1 : 0);
        assertThat(outbox().asideCount()).isEqualTo(trusted ? 0 : 1);
    }

    @Test
    void aQuarterHourIsSummedUpOnlyOnce() throws IOException {
        Gathering gathering = boot("a", TEN, false);
        gathering.setTime(TEN);
        gathering.add(warmth(10));
        gathering.closeAll();
        outbox().delivered(outbox().oldest(1).get(0));

        Gathering restarted = new Gathering(spool, board("a", TEN), false, outbox(), log::add);
        restarted.add(warmth(30));
        pass(30);
        restarted.closeEnded();

        assertThat(waiting()).isEmpty();
        assertThat(spool.resolve("journal/a_1").toFile().list()).containsExactly("dating.json");
    }

    @Test
    void aServerWhoseClockWasOnceAheadDoesNotStopTheGathering() throws IOException {
        Gathering gathering = boot("a", TEN, false);
        gathering.setTime(TEN.plus(Duration.ofDays(300)));
        gathering.closeEnded();
        gathering.setTime(TEN);
        gathering.add(warmth(10));
        pass(15);
        gathering.closeEnded();

        assertThat(waiting()).containsExactly("2026-03-01T10:00:00Z 10.0");
    }

    @Test
    void whatWasReadBeforeTheBoardSleptKeepsItsDate() throws IOException {
        Gathering gathering = boot("a", TEN, false);
        gathering.setTime(TEN);
        gathering.add(warmth(10));
        gathering.setTime(TEN.plus(Duration.ofHours(8)));
        Gathering restarted = new Gathering(spool, board("a", TEN), false, outbox(), log::add);
        restarted.add(warmth(20));
        pass(15);
        restarted.closeEnded();

        assertThat(waiting()).containsExactly("2026-03-01T10:00:00Z 10.0", "2026-03-01T18:00:00Z 20.0");
    }

    @Test
    void nothingVanishesWhenTheServersClockGoesBack() throws IOException {
        Gathering gathering = boot("a", TEN, false);
        gathering.setTime(TEN);
        gathering.add(warmth(10));
        pass(16);
        gathering.add(warmth(11));
        gathering.closeEnded();
        gathering.setTime(TEN.plusSeconds(60));
        gathering.add(warmth(20));
        pass(15);
        gathering.add(warmth(21));
        pass(15);
        gathering.closeEnded();

        assertThat(waiting()).containsExactly("2026-03-01T10:00:00Z 10.0", "2026-03-01T10:15:00Z 21.0");
        assertThat(spool.resolve("set-aside/2026-03-01T100000Z.json")).content().contains("20.0");
        assertThat(spool.resolve("set-aside/2026-03-01T101500Z.json")).content().contains("11.0");
    }

    @Test
    void observationsAreTakenWhileSummingUp() throws IOException {
        boot("a", TEN, false).add(warmth(10));
        AtomicReference<Gathering> second = new AtomicReference<>();
        // The outbox logs in the middle of the summing up, as it sets the first boot aside.
        Outbox outbox = new Outbox(spool, line -> {
            FutureTask<Boolean> adding = new FutureTask<>(() -> {
                second.get().add(warmth(20));
                return true;
            });
            new Thread(adding).start();
            assertThat(adding).succeedsWithin(Duration.ofSeconds(10));
        });
        second.set(new Gathering(spool, board("b", TEN), false, outbox, log::add));
        second.get().setTime(TEN);
        second.get().closeAll();

        assertThat(waiting()).containsExactly("2026-03-01T10:00:00Z 20.0");
    }

    private Gathering boot(String name, Instant believed, boolean trusted) throws IOException {
        uptime.set(0);
        return new Gathering(spool, board(name, believed), trusted, outbox(), log::add);
    }

    private Board board(String name, Instant believed) {
        return new Board(name, uptime::get, Clock.fixed(believed, ZoneOffset.UTC));
    }

    private Outbox outbox() throws IOException {
        return new Outbox(spool, log::add);
    }

    private List<String> waiting() throws IOException {
        return outbox().oldest(100).stream()
                .map(letter -> letter.summary().path("start").asString() + " "
                        + letter.summary().path("meanTemperature"))
                .toList();
    }

    private void pass(int minutes) {
        uptime.addAndGet(minutes * 60_000L);
    }

    private static Observation warmth(double celsius) {
        return new Observation(null, null, null, celsius, null);
    }
}
