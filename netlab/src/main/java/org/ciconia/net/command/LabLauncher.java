package org.ciconia.net.command;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.ciconia.command.Context;
import org.ciconia.common.Programs;
import org.ciconia.net.lab.Lab;
import org.ciconia.net.lab.LinkProfile;
import org.ciconia.net.lab.Route;
import org.ciconia.net.lab.Sandbox;
import org.ciconia.net.tools.Tool;

/** Runs this program again inside the lab. */
final class LabLauncher {
    private LabLauncher() {}

    static List<String> command() {
        return List.of(
                Programs.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                "-Dciconia.home=" + Programs.home(),
                "-jar",
                Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString());
    }

    /** Repeats the current command inside the lab's namespaces, and returns its exit code. */
    static int inLab(Context context, LinkProfile profile, List<Route> routes, List<Tool> tools) throws IOException {
        return Sandbox.run(Programs.command(command(), context.arguments()), profile, routes, tools);
    }

    static Lab lab(LinkProfile profile) throws IOException {
        return new Lab(profile, Instant.now().atZone(ZoneOffset.UTC).getHour());
    }
}
