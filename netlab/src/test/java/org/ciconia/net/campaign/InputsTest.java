package org.ciconia.net.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.YamlFiles;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputsTest {
    @TempDir
    Path folder;

    @Test
    void pingsComplaintsAndDuplicatesAreNoReplies() throws IOException {
        Reading ping = Imports.read(List.of(file("""
            PING b (2001:db8::2) 56 data bytes\r
            [1700000000.1] 64 bytes from 2001:db8::2: icmp_seq=1 ttl=63 time=94,0 ms\r
            [1700000002.0] no answer yet for icmp_seq=2\r
            [1700000002.1] 64 bytes from 2001:db8::2: icmp_seq=2 ttl=63 time=1006 ms\r
            [1700000002.2] 64 bytes from 2001:db8::2: icmp_seq=2 ttl=63 time=1100 ms (DUP!)\r
            [1700000003.0] From 2001:db8::1 icmp_seq=3 Destination unreachable: No route\r
            4 packets transmitted, 2 received, +1 duplicates, +1 errors, 50% packet loss, time 3004ms\r
            """)), false).get(0);

        assertThat(ping.at()).isEqualTo(Instant.ofEpochSecond(1_700_000_000));
        assertThat(ping.figures().values()).containsEntry(Metric.RTT_MS, 550.0).containsEntry(Metric.LOST, 2.0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "3 packets transmitted, 0 received, 100% packet loss",
                "{\"start\": {}, \"end\": {}, \"error\": \"unable to connect\"}"
            })
    void aFailedRunIsNoZero(String output) throws IOException {
        assertThat(Imports.read(List.of(file(output)), false))
                .singleElement()
                .matches(reading ->
                        !reading.worked() && reading.figures().values().isEmpty());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "round: 2 | 'round' is none of",
                "each: 5 | '5' is not a time",
                "each: 2h | from 1s to 1h",
                "rounds: many | rounds",
                "tests: [knee] | some of tcp",
                "udp-mbps: 1,5 | udp-mbps must be a number such as 2.5"
            })
    void aWrongPlanIsNamed(String line, String message) {
        assertThatThrownBy(() -> YamlFiles.over(Plan.QUICK, file(line), Plan.class))
                .isInstanceOf(CommandFailure.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPlanAsPeopleTypeIt() throws IOException {
        assertThat(YamlFiles.over(Plan.QUICK, file("\uFEFFRounds: 2\r\n\r\nTests: TCP\r\n"), Plan.class))
                .isEqualTo(new Plan(2, "1h", "6s", List.of(Trial.Test.TCP), 1));
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("input"), text);
    }
}
