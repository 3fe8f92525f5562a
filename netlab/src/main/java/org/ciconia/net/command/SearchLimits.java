package org.ciconia.net.command;

import org.ciconia.command.Context;
import org.ciconia.net.sweep.LossFree;
import picocli.CommandLine.Option;

/** The bounds of a search for the highest loss-free rate. */
final class SearchLimits {
    @Option(
            names = "--max-rate",
            defaultValue = "200",
            paramLabel = "MBPS",
            description = "The most UDP that may be offered. TCP takes what it gets.")
    double mostMbps;

    @Option(
            names = "--tolerance",
            defaultValue = "0",
            paramLabel = "PERCENT",
            description = "The loss that still counts as none, for a path that always loses some.")
    double tolerance;

    LossFree lossFree() {
        return new LossFree(tolerance);
    }

    String checked(boolean quick, Context context) {
        if (!(mostMbps >= 0.1 && mostMbps <= 100_000 && tolerance >= 0 && tolerance <= 10)) {
            throw context.wrongUsage("--max-rate must be from 0.1 to 100000, and --tolerance from 0 to 10.");
        }
        return "Trials of " + (quick ? 1 : 3) + " s and more, up to " + mostMbps + " Mbit/s, with " + tolerance
                + "% loss counted as none";
    }
}
