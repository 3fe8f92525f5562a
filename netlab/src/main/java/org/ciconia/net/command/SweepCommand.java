package org.ciconia.net.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ciconia.net.lab.Lab;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Run;
import org.ciconia.net.sweep.Sweep;
import org.ciconia.net.tools.Tool;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sweep",
        description =
                "Finds the path's ceiling and what limits it, and its loss-free rate by packet size. It fills the path for some minutes.")
final class SweepCommand extends ExperimentCommand {
    @Mixin
    private SearchLimits limits;

    @Option(
            names = "--baseline",
            paramLabel = "DIR",
            description = "A sweep of the same two hosts back to back. The lab measures its own.")
    private @Nullable Path baseline;

    @Override
    Experiment experiment() throws IOException {
        if (baseline != null && Journal.runIn(baseline).kind() != Run.Kind.SWEEP) {
            throw context.wrongUsage("--baseline must be a sweep.");
        }
        Optional<Readings> earlier = baseline == null ? Optional.empty() : Optional.of(Journal.readingsIn(baseline));
        return new Experiment(
                Run.Kind.SWEEP,
                limits.checked(quick, context),
                List.of(Tool.IPERF3, Tool.PING),
                limits.tolerance,
                (remote, journal, lab) -> {
                    Sweep sweep = new Sweep(remote, journal, limits.lossFree(), limits.mostMbps, quick);
                    sweep.run();
                    earlier.ifPresentOrElse(
                            sweep::baseline, () -> lab.ifPresent(any -> sweep.baseline(Lab.backToBack(remote))));
                });
    }
}
