package org.ciconia.sensors.command;

import java.util.Arrays;
import org.ciconia.sensors.SensorsApplication;

/** The jar's entry. With {@code agent} first it is the station agent, which loads nothing of Spring; otherwise it is the server. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        if (args.length > 0 && args[0].equals("agent")) {
            // Java would take a name's IPv4 address first. The system prefers IPv6 wherever it has a route.
            System.getProperties().putIfAbsent("java.net.preferIPv6Addresses", "system");
            System.exit(AgentCommand.commandLine().execute(Arrays.copyOfRange(args, 1, args.length)));
        }
        SensorsApplication.main(args);
    }
}
