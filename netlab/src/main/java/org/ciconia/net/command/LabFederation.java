package org.ciconia.net.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;
import org.ciconia.common.Statistics;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.Hop;
import org.ciconia.devkit.browser.LoginChoices;
import org.ciconia.devkit.browser.Outcome;
import org.ciconia.devkit.browser.Walk;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.model.Country;
import org.ciconia.net.lab.Lab;
import org.ciconia.net.lab.Route;
import org.ciconia.net.results.Figures;
import org.ciconia.net.results.Metric;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The demo at the lab's site B. It ends with the lab. */
record LabFederation(Path folder, DataFolder data) {
    static final String DOMAIN = "eid.test";
    private static final String PORTAL = "https://portal." + DOMAIN + ":8400";

    static LabFederation start(Lab lab, Path folder) throws IOException {
        // The lab has a /run of its own, so these files disappear with it.
        DataFolder data = new DataFolder(Path.of("/run/lab/federation"));
        Process up = Programs.start(
                lab.atSiteB(Programs.command(
                        LabLauncher.command(),
                        List.of("--data=" + data.root(), "up", "--detach", "--with=apache", "--separate-sites"),
                        List.of("--host=" + DOMAIN, "--lab-address=" + Lab.SITE_B_IPV6))),
                folder,
                folder.resolve("federation.log"));
        if (up.onExit().join().exitValue() != 0) {
            throw new CommandFailure("the federation did not start: "
                    + Files.readString(folder.resolve("federation.log")).lines().reduce("", (earlier, last) -> last));
        }
        return new LabFederation(folder, data);
    }

    /** Times this many logins, after a warm-up of a fifth as many, and at least one. */
    Figures logins(int count) {
        int warmUp = Math.max(1, count / 5);
        List<Double> millis = Stream.generate(this::login)
                .limit((long) warmUp + count)
                .toList()
                .subList(warmUp, warmUp + count);
        return Figures.NONE
                .with(Metric.LOGIN_MS, Statistics.median(millis.stream().mapToDouble(Double::doubleValue)))
                .with(Metric.LOGIN_MOST_MS, Collections.max(millis));
    }

    private double login() {
        try (Browser browser = new Browser(data.tlsCertificate())) {
            Outcome outcome = new Walk(
                            browser, new LoginChoices(Country.of("ES"), null, null, null), hop -> Family.IPV6)
                    .from(PORTAL);
            CommandFailure.unless(
                    outcome.succeeded() && "IPv6".equals(outcome.ipVersion()),
                    "the login failed: " + outcome.message());
            return outcome.hops().stream().mapToDouble(Hop::millis).sum();
        }
    }

    Figures knee(Route route, Duration budget) throws IOException {
        Path out = folder.resolve("knee-" + route.key());
        Path log = folder.resolve("knee-" + route.key() + ".log");
        String hosts = Stream.of(Server.values())
                .map(server -> server.id() + "." + DOMAIN)
                .collect(Collectors.joining(","));
        Process kit = Programs.start(
                Programs.command(
                        LabLauncher.command(),
                        List.of("--data=" + data.root(), "knee", "--target=" + PORTAL, "--hosts=" + hosts),
                        List.of("--ca=" + data.tlsCertificate(), "--budget=" + budget.toSeconds() + "s"),
                        List.of("--p95=10s", "--shared-cores=true", "--out=" + out)),
                folder,
                log);
        CommandFailure.unless(kit.onExit().join().exitValue() == 0, "the load kit failed. See " + log);
        JsonNode result = JsonMapper.shared().readTree(out.resolve("result.json"));
        JsonNode knee = result.path("knee");
        return knee.isObject()
                ? Figures.NONE
                        .with(Metric.KNEE, knee.path("rate").asDouble())
                        .with(Metric.KNEE_LOW, knee.path("low").asDouble())
                        .with(Metric.KNEE_HIGH, knee.path("high").asDouble())
                : Figures.NONE.noting(result.path("summary").asString());
    }
}
