package org.ciconia.net.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.net.command.Reports;
import org.ciconia.net.report.Diagnosis;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final Run RUN =
            new Run(Run.FORMAT, Run.Kind.CAMPAIGN, "</script>", Map.of("Path", "here"), 0, "UTC", 0);
    private static final Trial TCP = Trial.of(Trial.Test.TCP, Way.A_TO_B, 6);

    @TempDir
    Path folder;

    @Test
    void resumesAfterHalfALineAndKeepsAFailureOutOfTheMean() throws IOException {
        try (Journal journal = new Journal(folder, RUN, line -> {})) {
            journal.take(TCP, Instant.EPOCH, () -> Figures.NONE.with(Metric.MBPS, 8));
            journal.take(TCP.inRound(1), Instant.EPOCH, () -> {
                throw new CommandFailure("=refused");
            });
        }
        Files.writeString(folder.resolve("readings.jsonl"), "{\"trial\":{\"te", StandardOpenOption.APPEND);
        try (Journal journal = new Journal(folder, RUN, line -> {})) {
            Stream.of(0, 1, 2)
                    .forEach(round ->
                            journal.take(TCP.inRound(round), Instant.EPOCH, () -> Figures.NONE.with(Metric.MBPS, 4)));
        }

        var report = Reports.of(folder).report();
        assertThat(report.summary()).containsEntry("tcpAToBMbps", 6.0).containsEntry("rttMs", null);
        assertThat(report.failed()).hasSize(1);
        assertThat(Files.readAllLines(folder.resolve("readings.csv")).get(2)).endsWith("\"'=refused\",");
    }

    @Test
    void anotherRunCannotBeAddedToIt() throws IOException {
        new Journal(folder, RUN, line -> {}).close();
        assertThatThrownBy(() ->
                        new Journal(folder, new Run(Run.FORMAT, Run.Kind.SWEEP, "", Map.of(), 0, "UTC", 0), line -> {}))
                .hasMessageContaining("holds another run");
    }

    @Test
    void aSenderThatFellBehindIsNamed() throws IOException {
        try (Journal journal = new Journal(folder, RUN, line -> {})) {
            journal.take(
                    Trial.of(Trial.Test.UDP, Way.A_TO_B, 6).at(100),
                    Instant.EPOCH,
                    () -> Figures.NONE.with(Metric.SENT_MBPS, 60));
        }
        assertThat(Reports.of(folder).report().diagnoses()).map(Diagnosis::code).containsExactly("sender-limit");
    }
}
