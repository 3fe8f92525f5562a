package org.ciconia.loadtest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.ciconia.common.CommandFailure;
import org.ciconia.loadtest.knee.Format;
import org.ciconia.loadtest.options.KitOptions;
import org.ciconia.loadtest.options.Parsers;
import org.ciconia.loadtest.report.JUnitReport;
import org.ciconia.loadtest.report.QualityGate;
import org.ciconia.loadtest.report.Report;
import org.ciconia.loadtest.report.Result;
import org.ciconia.loadtest.report.Run;
import org.ciconia.loadtest.report.RunFiles;
import org.jspecify.annotations.Nullable;

/** Where a run ends up: the files, the summary on the console, and the pipeline's gate. */
record RunOutput(Path folder, double peak, QualityGate gate) {
    static RunOutput read(KitOptions given, Path folder) {
        return new RunOutput(folder, given.read("peak", Parsers.number(1, 1e6)).orElse(200.0), QualityGate.read(given));
    }

    /** Checks before the load that results can be written, and renames old ones so that none passes for this run's. */
    void clear() {
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(folder), "probe", null));
            for (String name : List.of(Report.PAGE, Report.JSON, JUnitReport.FILE, RunFiles.RUN, RunFiles.SAMPLES)) {
                Path file = folder.resolve(name);
                if (Files.exists(file)) {
                    Files.move(file, folder.resolve("previous-" + name), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        } catch (IOException e) {
            throw new CommandFailure("knee.out: cannot write to " + folder + ".", e);
        }
    }

    Result write(Run run) throws IOException {
        RunFiles.write(run, folder);
        Result result = Result.of(run, peak);
        Report.write(result, folder);
        JUnitReport.write(result, gate.complaint(result), folder);
        return result;
    }

    void deliver(Run run) throws IOException {
        Result result = write(run);
        System.out.println("\nVerdict: " + result.verdict().label() + ". " + result.summary());
        print("Capacity", result.capacity());
        print("Highest rate within the objective", result.objective().rate());
        Optional.ofNullable(result.bottleneck())
                .ifPresent(bottleneck -> System.out.println("Bottleneck: " + bottleneck.explanation()));
        if (!result.steps().isEmpty() && result.burstLimit() != null) {
            System.out.println(result.burstLimit().summary());
        }
        if (result.knee() != null) {
            System.out.println(result.sizingInWords());
        }
        result.errors().forEach((cause, count) -> System.out.println("Failed: " + count + " x " + cause));
        System.out.println("Report: " + folder.resolve(Report.PAGE) + "\n");
        gate.complaint(result).ifPresent(complaint -> {
            throw new CommandFailure(complaint);
        });
    }

    private static void print(String name, @Nullable Double rate) {
        if (rate != null) {
            System.out.println(name + ": " + Format.rate(rate));
        }
    }
}
