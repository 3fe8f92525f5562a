package org.ciconia.net.command;

import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.ciconia.command.Context;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a run's files go, and how its report is shown. */
final class OutputOptions {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS").withZone(ZoneOffset.UTC);

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "For the results. An interrupted run resumes if it is named again. The default is a new folder under net/ in the data folder.")
    private @Nullable Path out;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    static Path usualKey(Context context) {
        return context.data().resolve("net/key");
    }

    static int overhead(int bytes, Context context) {
        if (bytes < 0 || bytes > 1000) {
            throw context.wrongUsage("--overhead must be from 0 to 1000 bytes.");
        }
        return bytes;
    }

    Path folder(Context context, String kind) {
        String name = "net/" + kind + "-" + STAMP.format(Instant.now());
        return out != null ? out.toAbsolutePath() : context.data().resolve(name);
    }

    int show(Reports.Written written, Context context) {
        return show(written, json, context);
    }

    /** Returns the exit code. */
    static int show(Reports.Written written, boolean json, Context context) {
        context.print(
                json,
                written.report(),
                () -> written.report().lines().forEach(line -> context.print(line.replaceAll("[\\p{C}&&[^\n]]", " "))));
        context.progress("Report: " + written.page());
        return written.report().failed().isEmpty() ? 0 : 1;
    }
}
