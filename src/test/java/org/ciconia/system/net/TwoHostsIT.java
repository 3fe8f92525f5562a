package org.ciconia.system.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Needs;
import org.ciconia.system.support.Run;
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
        Stream.of("iperf3", "ping").forEach(Needs::tool);
        responder = Net.command("responder", "--bind", "127.0.0.1", "--port", PORT)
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
        Net net = Net.start(
                        "campaign", "--quick", "--to", "127.0.0.1", "--port", PORT, "--key", Net.file("x".repeat(40)))
                .join();

        assertThat(net.run().err()).hasLineCount(1).contains("that is not my key");
        assertThat(net.out()).isEmptyDirectory();
    }

    @Test
    void aKilledCampaignResumes(@TempDir Path out) throws IOException {
        ProcessBuilder command = Net.command(
                "campaign",
                "--to",
                "127.0.0.1",
                "--port",
                PORT,
                "--plan",
                Net.file("{rounds: 2, every: 1s, each: 2s, tests: ping}"),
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
                        Needs.tool("iperf3"), "-s", "-1", "-B", "127.0.0.1", "-p", port, "--forceflush")
                .start();
        assertThat(server.inputReader().lines().anyMatch(line -> line.contains("listening")))
                .isTrue();
        Run client = Run.of(Needs.tool("iperf3"), "-c", "127.0.0.1", "-p", port, "-t", "1", "-b", "5M", "-R", "-J");

        assertThat(Net.start("import", Net.file(client.out())).join().figure("tcpBToAMbps"))
                .isCloseTo(
                        client.json().at("/end/sum_received/bits_per_second").asDouble() / 1e6,
                        org.assertj.core.api.Assertions.within(0.001));
    }
}
