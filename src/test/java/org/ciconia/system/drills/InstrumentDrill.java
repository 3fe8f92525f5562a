package org.ciconia.system.drills;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.ciconia.system.support.Cli;
import org.ciconia.system.support.DrillFigures;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** With the lab set to a published link profile, the kit must measure that profile's figures. It needs an idle machine, so CI does not run it. */
@Tag("drill")
class InstrumentDrill {
    @Test
    void noDiagnosisFiresOnACleanLink(@TempDir Path folder) {
        Prerequisites.root();
        JsonNode got = Run.of(Cli.process(folder, "net", "sweep", "--quick", "--lab", "clean", "--json"))
                .succeeded()
                .json();

        assertThat(got.at("/summary/streamMbps").asDouble()).isPositive();
        assertThat(got.get("diagnoses")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"stesta, 7.11, 5.10, 94, 0.24, 0.04", "geant, 93.14, 93.18, 122.3, 0, 0"})
    void ratesRoundTripAndLoss(
            String profile, double toB, double toA, double rtt, double lossToB, double lossToA, @TempDir Path folder)
            throws IOException {
        Prerequisites.root();
        Path plan = Files.writeString(folder.resolve("plan.yml"), "{rounds: 1, each: 20s}");
        JsonNode got = Run.of(
                        Cli.process(folder, "net", "campaign", "--lab", profile, "--plan", plan.toString(), "--json"))
                .succeeded()
                .json()
                .get("summary");

        DrillFigures.print("%s: %s", profile, got);
        Map.of("tcpAToBMbps", toB, "tcpBToAMbps", toA, "rttMs", rtt)
                .forEach((name, set) ->
                        assertThat(got.get(name).asDouble()).as(name).isBetween(0.9 * set, 1.1 * set));
        Map.of("lossAToBPercent", lossToB, "lossBToAPercent", lossToA)
                .forEach((name, set) -> assertThat(set)
                        .as("%s, which chance alone misses one time in twenty", name)
                        .isBetween(
                                got.get(name + "Low").asDouble(),
                                got.get(name + "High").asDouble()));
    }
}
