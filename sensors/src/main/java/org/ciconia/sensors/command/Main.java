package org.ciconia.sensors.command;

import java.util.Arrays;
import org.ciconia.sensors.SensorsApplication;
import org.ciconia.sensors.benchmark.BenchmarkCommand;
import picocli.CommandLine;

/** The jar's entry. It is the server, unless the first word is {@code benchmark}, or {@code agent}, which loads nothing of Spring. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("agent")) {
            // Java would take a name's IPv4 address first. The system prefers IPv6 wherever it has a route.
            System.getProperties().putIfAbsent("java.net.preferIPv6Addresses", "system");
            System.exit(AgentCommand.commandLine().execute(Arrays.copyOfRange(args, 1, args.length)));
        }
        if (args.length > 0 && args[0].equals("benchmark")) {
            System.exit(new CommandLine(new BenchmarkCommand()).execute(Arrays.copyOfRange(args, 1, args.length)));
        }
        SensorsApplication.main(args);
    }
}
