package org.ciconia.net.command;

import java.util.List;
import org.ciconia.net.firewall.Firewall;
import org.ciconia.net.lab.Lab;
import org.ciconia.net.lab.Route;
import org.ciconia.net.results.Run;
import org.ciconia.net.tools.Tool;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "firewall",
        description =
                "Loads what stands between the sites with IPv4, IPv6 and extension headers. Needs root, and Linux at both ends.")
final class FirewallCommand extends ExperimentCommand {
    @Mixin
    private SearchLimits limits;

    @Override
    Experiment experiment() {
        if (route() != Route.NATIVE) {
            throw context.wrongUsage("a firewall sees nothing inside a tunnel, so this takes no --path.");
        }
        return new Experiment(
                Run.Kind.FIREWALL,
                limits.checked(quick, context)
                        + (inLab() ? ", through 25 IPv4 and 25 IPv6 rules and connection tracking" : ""),
                List.of(Tool.TCPREPLAY, Tool.IP),
                limits.tolerance,
                (remote, journal, lab) -> {
                    lab.ifPresent(Lab::addFirewall);
                    new Firewall(remote, journal, limits.lossFree(), limits.mostMbps, quick).run();
                });
    }
}
