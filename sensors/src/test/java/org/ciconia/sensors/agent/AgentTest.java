package org.ciconia.sensors.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.ciconia.sensors.DeviceServer;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.ultimeter.Mode;
import org.ciconia.testkit.Await;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The agent between a pseudo-terminal and the real server. The test moves the time. */
class AgentTest {
    private static final Instant START = Instant.parse("2024-02-01T10:00:00Z");
    /** 36 km/h from 181°, and 23 °F. */
    private static final String WINDY = "!!0168008000E6--------------------001F0258\r\n";
    /** 18 km/h from the north, and 41 °F. */
    private static final String MILD = "!!00B40000019A--------------------001F0258\r\n";

    private final DeviceServer server = DeviceServer.get();
    private final DeviceServer.Added station = server.add("station");
    private final AtomicLong uptime = new AtomicLong(60_000);
    private final Queue<String> log = new ConcurrentLinkedQueue<>();

    @TempDir
    Path folder;

    private Terminals line;
    private Relay relay;
    private Agent agent;
    private Thread running;

    @BeforeEach
    void connect() throws IOException {
        line = new Terminals(folder.resolve("port"));
        relay = new Relay(server, () -> START.plusMillis(uptime.get()));
    }

    @AfterEach
    void disconnect() throws Exception {
        stop();
        line.close();
        relay.close();
        assertThat(log).noneMatch(entry -> entry.contains(station.key()));
    }

    @Test
    void summariesOutliveAnOutageAndARestartAndAreStoredOnce() throws Exception {
        start(null);
        hear(">I\r");
        say(WINDY + "\u00ff\u0000garbage\r\n" + "!!0168008", 1);
        relay.state = Relay.State.DOWN;
        stop();
        start(null);
        hear(">I\r>I\r");
        say("\r\n" + MILD, 2);
        uptime.addAndGet(15 * 60_000);
        say(MILD, 3);
        uptime.addAndGet(15 * 60_000);
        Await.until("both summaries are spooled", () -> spooled("outbox") == 2);
        stop();

        relay.state = Relay.State.LOSING_RECEIPTS;
        start(null);
        Await.until("they were sent twice", () -> relay.lostSummaries.get() >= 4);
        relay.state = Relay.State.UP;
        Await.until("the outbox is empty", () -> spooled("outbox") == 0);

        assertThat(summaries())
                .extracting(row -> ((Number) row.get("time")).longValue() - START.getEpochSecond())
                .containsExactly(0L, 900L);
        assertThat(summaries().get(0))
                .containsAllEntriesOf(Map.of(
                        "mean_wind",
                        7.5,
                        "peak_wind",
                        10.0,
                        "peak_direction",
                        181,
                        "mean_temperature",
                        0.0,
                        "high_temperature",
                        5.0,
                        "low_temperature",
                        -5.0,
                        "low_wind_chill",
                        -13.68,
                        "mean_wind_chill",
                        -6.18));
        assertThat(status().path("noise").asInt()).isEqualTo(1);
        assertThat(log).anyMatch(entry -> entry.startsWith("Lines skipped as noise"));
    }

    @Test
    void modemModeIsReadAndABadSummaryBlocksNoOther() throws Exception {
        Path outbox = Files.createDirectories(folder.resolve("spool/outbox"));
        Files.writeString(outbox.resolve("1970.json"), "{\"start\":\"1970-01-01T00:00:00Z\",\"meanWind\":1}");
        Files.writeString(outbox.resolve("1971.json"), "{\"sta");
        start(Mode.MODEM);
        hear(">\r");
        say(
                "Wind: Cur 8.0MPH 180Deg, 1mAvg 4.6MPH, 1mPeak 9.8MPH 176Deg\r\nWChill: Cur ---F, Lo ---F\r\nTemp Out: Cur ---F, Hi ---F, Lo ---F\r\n",
                3);
        uptime.addAndGet(15 * 60_000);
        Await.until("the summary is stored", () -> !summaries().isEmpty());

        assertThat(summaries()).hasSize(1);
        assertThat(summaries().get(0))
                .containsAllEntriesOf(Map.of("mean_wind", 2.06, "peak_wind", 4.38, "peak_direction", 176))
                .containsEntry("mean_temperature", null)
                .containsEntry("low_wind_chill", null);
        assertThat(folder.resolve("spool/set-aside/1970.json.why")).content().contains("before 2010");
        Await.until("the operator sees both", () -> status().path("setAside").asInt() == 2);
    }

    @Test
    void commandsAreWrittenOnceAndWaitForAPortThatHasVanished() throws Exception {
        start(null);
        hear(">I\r");
        send("set-clock");
        Await.until("it is written", () -> latestCommand().equals("written"));
        hear(">I\r>\r>A00310721\r>U2024\r>I\r");

        line.close();
        Await.until("the port is missed", () -> !status().path("portOpen").asBoolean());
        send("modem-mode");
        assertThat(latestCommand()).isEqualTo("queued");
        line = new Terminals(folder.resolve("port"));
        Await.until("it is written", () -> latestCommand().equals("written"));
        hear(">I\r>\r");
        say(MILD, 1);

        stop();
        start(null);
        hear(">I\r>\r>\r");
    }

    @Test
    void theOperatorLearnsOfASilentStation() throws Exception {
        start(Mode.MODEM);
        hear(">\r");
        uptime.addAndGet(3 * 60_000);
        Await.until("the silence is reported", () -> trouble().contains("send it logger-mode"));
        say(MILD, 1);
        Await.until("it is over", () -> trouble().isEmpty());
    }

    @Test
    void anAgentThatCannotWriteItsJournalDeliversAndSaysSo() throws Exception {
        Path outbox = Files.createDirectories(folder.resolve("spool/outbox"));
        Files.writeString(outbox.resolve("1.json"), "{\"start\":\"2024-01-01T00:00:00Z\",\"meanWind\":1}");
        Files.writeString(
                folder.resolve("spool/journal"), "A file in its place fails each write, as a full disk does.");
        start(null);
        hear(">I\r");
        line.say(MILD);

        Await.until("the loss is reported", () -> trouble().contains("Observations are being lost"));
        assertThat(summaries()).hasSize(1);
    }

    private String trouble() {
        return status().path("trouble").stringValueOpt().orElse("");
    }

    /** The board believes that it is 1970. */
    private void start(@Nullable Mode mode) throws IOException {
        Agent.Options options = new Agent.Options(
                folder.resolve("port").toString(),
                folder.resolve("spool"),
                mode,
                Duration.ofMillis(100),
                ZoneId.of("Europe/Athens"),
                false);
        Board board = new Board("boot", uptime::get, Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
        agent = new Agent(
                options, new Uplink(relay.url(), new Mac(station.mac()), station.key(), List.of()), board, log::add);
        running = new Thread(new FutureTask<>(agent::run));
        running.start();
        if (relay.state == Relay.State.UP) {
            Await.until("the agent reports", () -> status().path("portOpen").asBoolean(false));
        }
    }

    private void stop() throws Exception {
        agent.stop();
        running.join();
        agent.close();
    }

    private void say(String text, int linesInAll) throws IOException {
        line.say(text);
        Await.until("the agent has read " + linesInAll + " lines", () -> {
            try {
                return DurableFiles.read(folder.resolve("spool/state.json"), StationLink.State.class)
                        .filter(state -> state.lines() == linesInAll)
                        .isPresent();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void hear(String all) {
        Await.until("the agent has written", () -> line.heard().length() >= all.length());
        assertThat(line.heard()).isEqualTo(all);
    }

    private void send(String command) {
        assertThat(server.admin("POST", "/" + station.mac() + "/commands", "{\"command\":\"" + command + "\"}")
                        .status())
                .isEqualTo(200);
    }

    private String latestCommand() {
        return server.admin("GET", "/" + station.mac() + "/commands", "")
                .json()
                .at("/0/state")
                .asString();
    }

    private int spooled(String where) {
        return folder.resolve("spool").resolve(where).toFile().list((parent, name) -> name.endsWith(".json")).length;
    }

    private JsonNode status() {
        return server.entry(station).path("agent");
    }

    private List<Map<String, Object>> summaries() {
        return server.rows("station_summaries", station);
    }
}
