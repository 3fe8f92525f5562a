package org.ciconia.net.command;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.ciconia.net.lab.Lab;
import org.ciconia.net.lab.LinkProfile;
import org.ciconia.net.lab.Route;
import org.ciconia.net.lab.Sandbox;
import org.ciconia.net.responder.Booking;
import org.ciconia.net.responder.RemoteSite;
import org.ciconia.net.responder.Responder;
import org.ciconia.net.responder.SharedKey;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Run;
import org.ciconia.net.tools.Tool;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the four experiments share: a far site, real or in the lab, and a folder of results. */
abstract class ExperimentCommand extends Subcommand implements Callable<Integer> {
    @Mixin
    private OutputOptions results;

    @Option(
            names = "--to",
            split = ",",
            paramLabel = "HOST",
            description = "Where the responder runs: a name, or an address of each IP version.")
    private List<String> hosts = List.of();

    @Option(names = "--port", defaultValue = "" + Responder.USUAL_PORT, description = "The responder's port.")
    private int port;

    @Option(
            names = "--key",
            paramLabel = "FILE",
            description = "The responder's key. The default is net/key in the data folder.")
    private @Nullable Path key;

    @Option(
            names = "--overhead",
            paramLabel = "BYTES",
            description = "What tunnels on the path add to each packet, for 'compare'.")
    private @Nullable Integer overhead;

    @Option(
            names = "--lab",
            paramLabel = "PROFILE",
            description = "In place of --to: geant, stesta, clean, bare or a file.")
    private @Nullable String profileName;

    @Option(names = "--path", defaultValue = "native", description = "In the lab: native, openvpn, esp, ah or ssh.")
    private Route route;

    @Option(
            names = "--congestion",
            paramLabel = "NAME",
            description = "TCP's congestion control. The default is cubic, or the lab profile's.")
    private @Nullable String congestion;

    @Option(names = "--quick", description = "A short run, of under two minutes.")
    boolean quick;

    /** An experiment whose options have been checked. */
    record Experiment(Run.Kind kind, String words, List<Tool> tools, double tolerance, Body body) {}

    interface Body {
        void run(RemoteSite remote, Journal journal, Optional<Lab> lab) throws IOException, InterruptedException;
    }

    abstract Experiment experiment() throws IOException;

    boolean inLab() {
        return profileName != null;
    }

    Route route() {
        return route;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (hosts.isEmpty() != inLab() || (!inLab() && route != Route.NATIVE)) {
            throw context.wrongUsage("give either --to HOST, or --lab PROFILE with any --path.");
        }
        Experiment experiment = experiment();
        int bytes = OutputOptions.overhead(Objects.requireNonNullElse(overhead, route.overhead()), context);
        if (profileName == null) {
            Tool.require(experiment.tools());
            Map<Integer, InetAddress> addresses = new HashMap<>();
            hosts.forEach(host -> RemoteSite.resolve(host).forEach(addresses::putIfAbsent));
            RemoteSite remote = new RemoteSite(
                    addresses,
                    port,
                    new SharedKey(Objects.requireNonNullElse(key, OutputOptions.usualKey(context))),
                    Objects.requireNonNullElse(congestion, "cubic"));
            return measure(experiment, remote, null, hosts.get(0), "To " + String.join(" and ", hosts), bytes);
        }
        LinkProfile profile = LinkProfile.named(profileName);
        if (!Sandbox.isInside()) {
            return LabLauncher.inLab(context, profile, List.of(route), experiment.tools());
        }
        Lab lab = LabLauncher.lab(profile);
        String remark = lab.use(route);
        context.progress("The lab stands. " + remark);
        RemoteSite remote =
                lab.startResponder(LabLauncher.command(), Objects.requireNonNullElse(congestion, profile.congestion()));
        // The tunnels carry only IPv6.
        RemoteSite used = route == Route.NATIVE ? remote : remote.at(Map.of(6, remote.address(6)));
        return measure(
                experiment,
                used,
                lab,
                Path.of(profileName).getFileName() + ", " + route.key(),
                "In the lab, so a check of the instrument and not of a real network. " + profile.words() + " Path: "
                        + route.key() + ". " + remark,
                bytes);
    }

    private int measure(
            Experiment experiment, RemoteSite remote, @Nullable Lab lab, String name, String place, int bytes)
            throws IOException, InterruptedException {

        Map<String, String> setUp = new TreeMap<>(
                Map.of("Path", place.strip(), "Experiment", experiment.words(), "TCP", remote.congestion()));
        Path folder = results.folder(context, experiment.kind().name().toLowerCase(Locale.ROOT));
        String zone = lab == null ? ZoneId.systemDefault().getId() : "UTC";
        Run run = new Run(Run.FORMAT, experiment.kind(), name, setUp, bytes, zone, experiment.tolerance());
        // A lab's responder ends with its run.
        RemoteSite site = lab == null ? remote.forRunIn(folder) : remote;
        try (Booking unused = new Booking(site);
                Journal journal = new Journal(folder, run, context::progress)) {
            context.progress(experiment.words() + ". To resume after an interruption, add --out " + folder);
            experiment.body().run(site, journal, Optional.ofNullable(lab));
        }
        return results.show(Reports.of(folder), context);
    }
}
