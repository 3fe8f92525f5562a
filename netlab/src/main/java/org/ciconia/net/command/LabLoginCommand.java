package org.ciconia.net.command;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.ciconia.common.Durations;
import org.ciconia.net.lab.Lab;
import org.ciconia.net.lab.LinkProfile;
import org.ciconia.net.lab.Route;
import org.ciconia.net.lab.Sandbox;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Journal;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Run;
import org.ciconia.net.results.Trial;
import org.ciconia.net.results.Way;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "login",
        description =
                "Runs the federation at the lab's site B, and gives login time and the knee on each path for a citizen with only IPv6.")
final class LabLoginCommand extends Subcommand implements Callable<Integer> {
    @Mixin
    private OutputOptions results;

    @Option(
            names = "--lab",
            required = true,
            paramLabel = "PROFILE",
            description = "geant, stesta, clean, bare or a file.")
    private String profileName;

    @Option(names = "--path", split = ",", defaultValue = "native,openvpn,esp,ah,ssh", description = "Which paths.")
    private List<Route> routes;

    @Option(names = "--budget", defaultValue = "10m", paramLabel = "TIME", description = "For finding each knee.")
    private String budget;

    @Option(names = "--quick", description = "Three logins on each path, and no knee.")
    private boolean quick;

    @Override
    public Integer call() throws IOException {
        if (routes.isEmpty()) {
            throw context.wrongUsage("--path names no path.");
        }
        LinkProfile profile = LinkProfile.named(profileName);
        Duration time = Durations.wholeSeconds(budget);
        if (!Sandbox.isInside()) {

            return LabLauncher.inLab(context, profile, routes, List.of());
        }
        Path folder = results.folder(context, "login");
        String logins = quick ? "Three logins" : "Fifteen logins, and " + budget + " for the knee,";
        Map<String, String> setUp = new TreeMap<>();
        setUp.put("Path", "In the lab. " + profile.words());
        setUp.put("Citizen", "At site A, with no IPv4 address. " + logins + " on each path");
        setUp.put("Federation", "At site B behind Apache, with AAAA records under " + LabFederation.DOMAIN);
        try (Journal journal = new Journal(
                folder, new Run(Run.FORMAT, Run.Kind.LOGIN, profileName, setUp, 0, "UTC", 0), context::progress)) {
            Lab lab = LabLauncher.lab(profile);
            lab.removeIpv4FromSiteA();
            context.progress("Starting the federation at site B.");
            LabFederation federation = LabFederation.start(lab, folder);
            routes.forEach(route -> measure(route, lab, federation, journal, time));
        }
        return results.show(Reports.of(folder), context);
    }

    private void measure(Route route, Lab lab, LabFederation federation, Journal journal, Duration time) {
        Trial trial = Trial.of(Trial.Test.LOGIN, Way.A_TO_B, 6).as(route.key());
        if (route == Route.AH && !lab.kernelHas(route)) {
            journal.take(trial, () -> Figures.NONE.noting("Unavailable: this kernel has no AH."));
            return;
        }
        boolean resumed = journal.has(trial);
        Reading login = journal.take(trial, () -> {
            String remark = lab.use(route);
            return federation.logins(quick ? 3 : 15).noting(remark);
        });
        if (!quick && login.worked()) {
            journal.take(Trial.of(Trial.Test.KNEE, Way.A_TO_B, 6).as(route.key()), () -> {
                if (resumed) {
                    lab.use(route);
                }
                return federation.knee(route, time);
            });
        }
    }
}
