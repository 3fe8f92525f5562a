package org.ciconia.system.operating;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.ciconia.system.support.Cli;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BenchIT {
    @Test
    @Tag("drill")
    void aQuickRunGivesTheNodeAndTheFloor(@TempDir Path folder) {
        RealNode.requirePostgres();
        JsonNode result = Run.of(Cli.process(folder, "bench", "--quick", "--only", "ciconia", "--json"))
                .succeeded()
                .json();

        assertThat(Stream.of(
                        "/ciconia/cpuMsPerLogin",
                        "/ciconia/residentMiB",
                        "/ciconia/restartSeconds",
                        "/floor/cpuMsPerLogin"))
                .allMatch(figure -> result.at(figure).asDouble() > 0);
        assertThat(result.at("/ciconia/settled").asBoolean()).isFalse();
    }
}
