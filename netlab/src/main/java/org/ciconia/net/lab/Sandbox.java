package org.ciconia.net.lab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;
import org.ciconia.net.tools.Tool;

/**
 * Runs this program again in network, mount and process namespaces of its own. When it ends, however it ends, the kernel
 * removes everything in them. The host's interfaces and firewall are out of its reach.
 */
public final class Sandbox {
    private static final String MARK = "CICONIA_IN_LAB";

    private Sandbox() {}

    public static boolean isInside() {
        return System.getenv(MARK) != null && ProcessHandle.current().pid() == 1;
    }

    /** Returns the command's exit code. */
    public static int run(List<String> command, LinkProfile profile, List<Route> routes, List<Tool> more)
            throws IOException {
        CommandFailure.unless(System.getProperty("os.name").equals("Linux"), "the lab needs Linux.");
        List<Tool> delay = profile.rttMs() > 0 ? List.of(Tool.VDE_SWITCH, Tool.WIREFILTER) : List.of();
        Tool.require(Stream.of(
                        List.of(Tool.UNSHARE, Tool.IP, Tool.ETHTOOL, Tool.NFT, Tool.DNSMASQ, Tool.PING),
                        delay,
                        more,
                        routes.stream().flatMap(route -> route.tools().stream()).toList())
                .flatMap(List::stream)
                .toList());
        CommandFailure.unless(
                Tool.UNSHARE.with("--net", "true").start().onExit().join().exitValue() == 0,
                "the lab needs root, to make network namespaces. Run the same command with sudo. In a container, add --privileged.");
        CommandFailure.unless(
                Files.isWritable(Path.of("/dev/net/tun")) || (delay.isEmpty() && routes.equals(List.of(Route.NATIVE))),
                "delay and tunnels need /dev/net/tun: sudo modprobe tun");

        ProcessBuilder inside = new ProcessBuilder(Programs.command(
                        List.of("setpriv", "--pdeathsig", "KILL"),
                        Tool.UNSHARE
                                .with("--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc")
                                .command(),
                        // Loopback must be up first, because a JVM that starts with no IPv6 address never uses IPv6.
                        List.of("sh", "-c", "\"$0\" link set lo up && exec \"$@\""),
                        Tool.IP.with().command(),
                        command))
                .inheritIO();
        inside.environment().put(MARK, "1");
        return inside.start().onExit().join().exitValue();
    }
}
