package org.ciconia.net.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;

/** The programs that do the work, each with the Debian package that brings it. */
public enum Tool {
    IPERF3("iperf3", "iperf3"),
    PING("ping", "iputils-ping"),
    TRACEPATH("tracepath", "iputils-tracepath"),
    TCPREPLAY("tcpreplay", "tcpreplay"),
    IP("ip", "iproute2"),
    ETHTOOL("ethtool", "ethtool"),
    NFT("nft", "nftables"),
    UNSHARE("unshare", "util-linux"),
    DNSMASQ("dnsmasq", "dnsmasq-base"),
    VDE_SWITCH("vde_switch", "vde-switch"),
    WIREFILTER("wirefilter", "vde-wirefilter"),
    OPENSSL("openssl", "openssl"),
    OPENVPN("openvpn", "openvpn"),
    CHARON("charon", "strongswan-charon libcharon-extra-plugins libstrongswan-standard-plugins"),
    SWANCTL("swanctl", "strongswan-swanctl"),
    SSH("ssh", "openssh-client"),
    SSHD("sshd", "openssh-server");

    private final String program;
    private final String packages;

    Tool(String program, String packages) {
        this.program = program;
        this.packages = packages;
    }

    /** Fails with one message that names all the missing tools. */
    public static void require(Collection<Tool> tools) {
        List<Tool> missing =
                tools.stream().distinct().filter(tool -> tool.find().isEmpty()).toList();
        CommandFailure.unless(
                missing.isEmpty(),
                "this needs " + missing.stream().map(tool -> tool.program).collect(Collectors.joining(", "))
                        + ". On Debian or Ubuntu: sudo apt-get install "
                        + missing.stream().map(tool -> tool.packages).collect(Collectors.joining(" ")));
    }

    public ProcessBuilder with(Object... arguments) {
        require(List.of(this));
        ProcessBuilder command = new ProcessBuilder(Programs.command(find().orElseThrow(), List.of(arguments)));
        command.environment().put("LC_ALL", "C");
        return command;
    }

    /** Returns stdout and stderr whatever the exit code, as ping and iperf3 report failures in their own ways. */
    public static String outputOf(ProcessBuilder command, Duration patience) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        CompletableFuture<Process> ending = process.onExit()
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((ended, late) -> process.toHandle().destroyForcibly());
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        CommandFailure.unless(
                ending.handle((ended, late) -> late == null).join(),
                Path.of(command.command().get(0)).getFileName() + " had not ended after " + patience.toSeconds()
                        + " s");
        return output;
    }

    private Optional<Path> find() {
        return Programs.find(program).findFirst();
    }
}
