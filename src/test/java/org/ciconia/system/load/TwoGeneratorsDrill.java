package org.ciconia.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.ciconia.cli.demo.Server;
import org.ciconia.system.support.Demo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Too long for CI: the generators wait for an agreed start. */
class TwoGeneratorsDrill {
    @TempDir
    Path out;

    @Test
    void twoGeneratorsMergeIntoOneReportOnARunningTarget() throws IOException {
        Demo demo = Demo.shared();
        Path options = Files.writeString(out.resolve("plan.yml"), """
                target: %s
                family: ipv4
                metrics: node-de=%s/metrics
                token: %s
                rates: [2, 4]
                step: 4s
                generators: 2
                start: %s
                """.formatted(
                        demo.url(Server.PORTAL),
                        demo.layout().adminUrl(Server.NODE_DE),
                        demo.data().adminToken(),
                        Instant.now().plusSeconds(45)));
        var other = CompletableFuture.supplyAsync(() -> KitRun.of(out.resolve("a"), "options=" + options));
        JsonNode b = KitRun.of(out.resolve("b"), "options=" + options).result();
        JsonNode a = other.join().result();
        JsonNode merged = KitRun.of(out.resolve("all"), "merge=" + out.resolve("a") + "," + out.resolve("b"))
                .result();

        assertThat(a.get("steps").findValuesAsString("offered")).containsOnly("1.0", "2.0");
        assertThat(merged.get("steps").findValuesAsString("offered")).containsOnly("2.0", "4.0");
        assertThat(KitRun.sum(merged.get("steps"), "count"))
                .isPositive()
                .isEqualTo(KitRun.sum(a.get("steps"), "count") + KitRun.sum(b.get("steps"), "count"));
        assertThat(merged.get("errors")).isEmpty();
        assertThat(merged.at("/cpu/0/process").asString()).isEqualTo("node-de");
        assertThat(merged.at("/cpu/0/msEach").asDouble()).isPositive();
    }
}
