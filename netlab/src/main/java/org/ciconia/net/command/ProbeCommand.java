package org.ciconia.net.command;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.ciconia.common.Durations;
import org.ciconia.net.probe.Probe;
import org.ciconia.net.results.Run;
import org.ciconia.net.tools.Tool;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "probe", description = "Small UDP bursts: round trip, jitter, reordering, loss bursts, and the route.")
final class ProbeCommand extends ExperimentCommand {
    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "Such as 90s or 24h. The default is 10m, or 5s with --quick.")
    private @Nullable String given;

    @Override
    Experiment experiment() {
        String text = Objects.requireNonNullElse(given, quick ? "5s" : "10m");
        Duration duration = Durations.wholeSeconds(text);
        if (duration.isZero() || duration.toDays() > 7) {
            throw context.wrongUsage("--duration must be from 1s to 168h.");
        }
        return new Experiment(
                Run.Kind.PROBE,
                "Five packets of 46 bytes every 50 ms, for " + text,
                List.of(Tool.TRACEPATH),
                0,
                (remote, journal, lab) -> new Probe(remote, journal).run(duration));
    }
}
