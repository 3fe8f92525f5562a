package org.ciconia.net.command;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ciconia.command.Subcommand;
import org.ciconia.net.campaign.Imports;
import org.ciconia.net.responder.Responder;
import org.ciconia.net.responder.SharedKey;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "net",
        description = "Measures the path between two sites, or builds one in a lab and shows what it does to a login.",
        subcommands = {
            CampaignCommand.class,
            SweepCommand.class,
            ProbeCommand.class,
            FirewallCommand.class,
            LabLoginCommand.class,
            LabExecCommand.class
        })
public final class NetCommand extends Subcommand {
    @Command(description = "Runs at the far site until it is stopped, and answers only holders of its key.")
    void responder(
            @Option(
                            names = "--bind",
                            required = true,
                            split = ",",
                            paramLabel = "ADDRESS",
                            description = "Where to listen: an IPv6 address, an IPv4 address or both.")
                    List<InetAddress> addresses,
            @Option(
                            names = "--port",
                            defaultValue = "" + Responder.USUAL_PORT,
                            description = "This and the three above it must be open, for TCP and UDP.")
                    int port,
            @Option(
                            names = "--key",
                            paramLabel = "FILE",
                            description = "Made if absent. The default is net/key in the data folder.")
                    @Nullable
                    Path given)
            throws IOException, InterruptedException {
        if (port < 1 || port > 65_532) {
            throw context.wrongUsage("--port must be between 1 and 65532.");
        }
        Path key = Objects.requireNonNullElse(given, OutputOptions.usualKey(context));
        try (Responder unused = new Responder(addresses, port, SharedKey.madeIfAbsent(key), context::progress)) {
            context.print("Listening on port " + port + ". Copy " + key + " to the other site.");
            Thread.currentThread().join();
        }
    }

    @Command(description = "Puts runs of one kind side by side, corrected for tunnel overhead.")
    int compare(
            @Parameters(arity = "2..*", paramLabel = "DIR", description = "The first is the reference.")
                    List<Path> folders,
            @Mixin OutputOptions results)
            throws IOException {
        return results.show(Reports.comparing(folders, results.folder(context, "compare")), context);
    }

    @Command(name = "import", description = "Makes a campaign's report from the output of 'iperf3 -J' and ping.")
    int importFiles(
            @Parameters(arity = "1..*", paramLabel = "FILE") List<Path> files,
            @Mixin OutputOptions results,
            @Option(names = "--from-b", description = "They were run at site B.") boolean fromB,
            @Option(
                            names = "--overhead",
                            defaultValue = "0",
                            paramLabel = "BYTES",
                            description = "What tunnels add to each packet.")
                    int overhead)
            throws IOException {
        List<Reading> readings = Imports.read(files, fromB);
        Path folder = results.folder(context, "import");
        Run run = new Run(
                Run.FORMAT,
                Run.Kind.CAMPAIGN,
                String.valueOf(folder.getFileName()),
                Map.of("Imported", files + (fromB ? ", run at B" : "")),
                OutputOptions.overhead(overhead, context),
                ZoneId.systemDefault().getId(),
                0);
        try (Journal journal = new Journal(folder, run, context::progress)) {
            readings.stream().filter(reading -> !journal.has(reading.trial())).forEach(journal::add);
        }
        return results.show(Reports.of(folder), context);
    }

    @Command(description = "Makes a run's report anew, also while it is still going.")
    int report(
            @Parameters(paramLabel = "DIR") Path folder,
            @Option(names = "--json", description = "Print JSON.") boolean json)
            throws IOException {
        return OutputOptions.show(Reports.of(folder), json, context);
    }
}
