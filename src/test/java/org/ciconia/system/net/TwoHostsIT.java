package org.ciconia.system.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands for real hosts, with loopback as the path. */
class TwoHostsIT {
    private static final String PORT = String.valueOf(Demo.freeBlock());
    private static Process responder;

    @BeforeAll
    static void start() throws IOException {
        Stream.of("iperf3", "ping").forEach(Prerequisites::tool);
        responder = NetRun.command("responder", "--bind", "127.0.0.1", "--port", PORT)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(responder.inputReader().readLine()).startsWith("Listening");
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(responder).ifPresent(Process::destroy);
    }

    @Test
    void anotherKeyGetsNothing() throws IOException {
        NetRun net = NetRun.start(
                        "campaign",
                        "--quick",
                        "--to",
                        "127.0.0.1",
                        "--port",
                        PORT,
                        "--key",
                        NetRun.file("x".repeat(40)))
                .join();

        assertThat(net.run().err()).hasLineCount(1).contains("that is not my key");
        assertThat(net.out()).isEmptyDirectory();
    }

    @Test
    void aKilledCampaignResumes(@TempDir Path out) throws IOException {
        ProcessBuilder command = NetRun.command(
                "campaign",
                "--to",
                "127.0.0.1",
                "--port",
                PORT,
                "--plan",
                NetRun.file("{rounds: 2, every: 1s, each: 2s, tests: ping}"),
                "--json",
                "--out",
                out.toString());
        Process first = command.start();
        String done = first.errorReader()
                .lines()
                .filter(line -> line.contains("rtt_ms"))
                .findFirst()
                .orElseThrow();
        first.destroyForcibly().onExit().join();
        String kept = Files.readAllLines(out.resolve("readings.jsonl")).get(0);

        assertThat(Run.of(command).succeeded().err()).as(done).contains("Resuming");
        assertThat(Files.readAllLines(out.resolve("readings.jsonl"))).hasSize(4).startsWith(kept);
    }

    @Test
    void importsWhatIperf3Wrote() throws IOException {
        String port = String.valueOf(Demo.freeBlock());
        Process server = new ProcessBuilder(
                        Prerequisites.tool("iperf3"), "-s", "-1", "-B", "127.0.0.1", "-p", port, "--forceflush")
                .start();
        assertThat(server.inputReader().lines().anyMatch(line -> line.contains("listening")))
                .isTrue();
        Run client =
                Run.of(Prerequisites.tool("iperf3"), "-c", "127.0.0.1", "-p", port, "-t", "1", "-b", "5M", "-R", "-J");

        assertThat(NetRun.inThisJvm("import", NetRun.file(client.out())).figure("tcpBToAMbps"))
                .isCloseTo(
                        client.json().at("/end/sum_received/bits_per_second").asDouble() / 1e6,
                        org.assertj.core.api.Assertions.within(0.001));
    }
}
