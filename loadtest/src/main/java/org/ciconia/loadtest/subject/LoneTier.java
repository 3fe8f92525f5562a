package org.ciconia.loadtest.subject;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.demo.Apache;
import org.ciconia.devkit.tier.Cores;
import org.ciconia.devkit.tier.NodeTier;
import org.ciconia.devkit.tier.PortalTier;
import org.ciconia.devkit.tier.Tier;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.CpuMeter;
import org.ciconia.loadtest.measure.ProcessCpu;
import org.ciconia.loadtest.workload.Fetch;
import org.ciconia.loadtest.workload.Hosts;
import org.ciconia.loadtest.workload.NodeLogin;
import org.ciconia.loadtest.workload.PortalLogin;
import org.ciconia.loadtest.workload.Workload;

/** One tier alone as a target. The generator plays every other party. */
record LoneTier(String kind, Path folder, boolean apache, Optional<Cores> cores, Clock clock) {

    LoadTarget start() {
        Federation.build();
        System.out.println("Starting the tier in " + folder);
        try {
            Tier tier = new Tier(folder, Federation.freePorts(), apache, cores);
            Workload workload = startAndLoad(tier);
            TrustStore.trustOnly(tier.certificate());
            boolean page = kind.equals(Apache.NAME);
            return new LoadTarget(
                    page ? "request" : "login",
                    workload,
                    new Hosts(Set.of()),
                    Map.of(tier.url().getPort(), kind),
                    tier.processes().entrySet().stream()
                            .<CpuMeter>map(process -> new ProcessCpu(
                                    process.getKey(), process.getValue().pid()))
                            .toList(),
                    page ? tier.url().resolve(Apache.STATIC_PAGE) : null,
                    cores.filter(Cores::areWhole)
                            .map(apart -> Conditions.onOwnCores(apart.tier().size()))
                            .orElse(Conditions.SHARED),
                    setUp());
        } catch (IOException e) {
            throw new CommandFailure("cannot start the tier in " + folder + ": " + e + ".", e);
        }
    }

    private Workload startAndLoad(Tier tier) throws IOException {
        if (kind.equals(NodeTier.NAME)) {
            return new NodeLogin(NodeTier.start(tier, clock));
        }
        if (kind.equals(PortalTier.NAME)) {
            return new PortalLogin(tier.url().resolve("/login"), PortalTier.start(tier, clock));
        }
        tier.startApacheAlone();
        return new Fetch(tier.url().resolve(Apache.STATIC_PAGE), "The web tier is up");
    }

    private Map<String, String> setUp() {
        Map<String, String> setUp = new LinkedHashMap<>();
        setUp.put(
                LoadTargets.WORKLOAD,
                switch (kind) {
                    case NodeTier.NAME ->
                        "Logins through one node as 'ciconia init' makes it, on SQLite, with both consent pages. The generator plays an eIDAS peer and the IdP, with P-256 keys";
                    case PortalTier.NAME ->
                        "Logins at the portal alone, on SQLite. The generator plays its node, with a P-256 key";
                    default -> "Apache's static page";
                });
        setUp.put("Web tier", apache ? Federation.APACHE : "None: the server does its own TLS, on a P-256 key");
        setUp.put(
                "Cores",
                cores.map(Cores::words)
                        .orElse("Shared. To keep them apart takes Linux, taskset, two cores and no CPU quota"));
        return setUp;
    }
}
