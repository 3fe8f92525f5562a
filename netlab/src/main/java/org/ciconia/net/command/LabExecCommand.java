package org.ciconia.net.command;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.ciconia.net.lab.LinkProfile;
import org.ciconia.net.lab.Route;
import org.ciconia.net.lab.Sandbox;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "exec",
        description =
                "Runs any command at the lab's site A. Site B is b.lab.test, and ipv4-only.lab.test has no AAAA record.")
final class LabExecCommand extends Subcommand implements Callable<Integer> {
    @Option(
            names = "--lab",
            required = true,
            paramLabel = "PROFILE",
            description = "geant, stesta, clean, bare or a file.")
    private String profileName;

    @Option(names = "--path", defaultValue = "native", description = "native, openvpn, esp, ah or ssh.")
    private Route route;

    @Parameters(
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "After --. To run it at site B, begin with: ip netns exec b")
    private List<String> command;

    @Override
    public Integer call() throws IOException {
        LinkProfile profile = LinkProfile.named(profileName);
        if (!Sandbox.isInside()) {
            return LabLauncher.inLab(context, profile, List.of(route), List.of());
        }
        context.progress("The lab stands. " + LabLauncher.lab(profile).use(route));
        return new ProcessBuilder(command).inheritIO().start().onExit().join().exitValue();
    }
}
