package org.ciconia.loadtest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.ciconia.loadtest.knee.Words;
import org.ciconia.loadtest.options.Given;
import org.ciconia.loadtest.options.Values;
import org.ciconia.loadtest.report.Gate;
import org.ciconia.loadtest.report.Report;
import org.ciconia.loadtest.report.Result;
import org.ciconia.loadtest.stored.Run;
import org.ciconia.loadtest.stored.RunFiles;
import org.jspecify.annotations.Nullable;

/** Where a run ends up: the files, the summary on the console, and the pipeline's gate. */
record Outlet(Path folder, double peak, Gate gate) {
    static Outlet read(Given given, Path home) {
        return new Outlet(
                given.path("out").orElse(home.resolve("loadtest/target/knee")),
                given.read("peak", Values.number(1, 1e6)).orElse(200.0),
                Gate.read(given));
    }

    /** Finds out before the load, and not after it, that the result could not be kept. */
    void requireWritable() {
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(folder), "probe", null));
        } catch (IOException e) {
            throw new KitFailure("knee.out: cannot write to " + folder + ".", e);
        }
    }

    void deliver(Run run) throws IOException {
        RunFiles.write(run, folder);
        Result result = Result.of(run, peak);
        Path report = Report.write(result, folder);
        System.out.println("\nVerdict: " + result.verdict().label() + ". " + result.summary());
        print("Capacity", result.capacity());
        print("Highest rate within the objective", result.objective().rate());
        Optional.ofNullable(result.bottleneck())
                .ifPresent(bottleneck -> System.out.println("Bottleneck: " + bottleneck.explanation()));
        result.errors().forEach((cause, count) -> System.out.println("Failed: " + count + " x " + cause));
        System.out.println("Report: " + report + "\n");
        gate.complaint(result.verdict(), result.knee(), result.sustained()).ifPresent(complaint -> {
            throw new KitFailure(complaint);
        });
    }

    private static void print(String name, @Nullable Double rate) {
        if (rate != null) {
            System.out.println(name + ": " + Words.rate(rate));
        }
    }
}
