package org.ciconia.devkit.demo;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Lists each process with its pid, URLs and health. Exits 1 unless all are up.")
public final class StatusCommand extends Subcommand.WithJson implements Callable<Integer> {
    private static final String COLUMNS = "%-9s %-8s %-10s %-32s %s";

    record Line(
            String name,
            long pid,
            String health,
            String url,
            @Nullable String adminUrl) {}

    record Report(boolean running, List<Line> processes) {}

    @Override
    public Integer call() {
        List<Line> lines = DataFolder.of(context).running().stream()
                .flatMap(demo -> demo.processes().stream())
                .map(StatusCommand::line)
                .toList();
        context.print(json, new Report(!lines.isEmpty(), lines), () -> describe(lines));
        return !lines.isEmpty() && lines.stream().allMatch(line -> line.health().equals("up")) ? 0 : 1;
    }

    private void describe(List<Line> lines) {
        context.print(
                lines.isEmpty()
                        ? "Nothing is running in " + context.data() + "."
                        : COLUMNS.formatted("NAME", "PID", "HEALTH", "URL", "ADMIN"));
        lines.forEach(line -> context.print(COLUMNS.formatted(
                line.name(), line.pid(), line.health(), line.url(), requireNonNullElse(line.adminUrl(), "-"))));
    }

    private static Line line(DemoProcess process) {
        String health = !process.isAlive() ? "stopped" : process.isHealthy() ? "up" : "not-ready";
        return new Line(
                process.name(),
                process.pid(),
                health,
                process.url(),
                process.adminUrl().orElse(null));
    }
}
