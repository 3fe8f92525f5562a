package org.ciconia.net.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;
import org.ciconia.common.Resources;
import org.ciconia.net.responder.RemoteSite;
import org.ciconia.net.responder.Responder;
import org.ciconia.net.responder.SharedKey;
import org.ciconia.net.tools.Tool;

/**
 * Two sites and the link between them. This process is site A, inside a {@link Sandbox}.
 *
 * <pre>
 * A ── gateway-a ── middle ── (wire) ── gateway-b ── b
 * </pre>
 */
public final class Lab {
    public static final String SITE_B = "b.lab.test";
    public static final String SITE_B_IPV6 = "2001:db8:b::2";
    private static final String DIRECT = "direct.lab.test";
    private static final List<String> ADDRESSES_OF_B =
            List.of(SITE_B_IPV6, "198.18.2.2", "2001:db8:d::2", "198.18.3.2");
    private static final Path FOLDER = Path.of("/run/lab");

    private final LinkProfile profile;

    public Lab(LinkProfile profile, int hour) throws IOException {
        CommandFailure.unless(Sandbox.isInside(), "the lab is built only inside its own namespaces.");
        this.profile = profile;
        script("sites", String.valueOf(profile.rttMs() / 2));
        setHour(hour);
        shell("the link's loss and limiters", Rules.faults(profile));
    }

    public void setHour(int hour) {
        shell("the link's queues", Rules.queues(profile, hour));
    }

    /** The router also drops a hop-by-hop header with more than one option. Linux has no such limit for the options that only the destination reads. */
    public void addFirewall() {
        shell(
                "the firewall",
                Rules.firewall() + "ip netns exec middle sh -c 'echo 1 >/proc/sys/net/ipv6/max_hbh_opts_number'");
    }

    /** Leaves site A without any IPv4 address, even on its loopback. */
    public void removeIpv4FromSiteA() {
        shell(
                "site A without IPv4",
                "for device in lo out direct; do ip -4 address flush dev $device; done; test -z \"$(ip -4 address show)\"");
    }

    /** Replaces the previous route, and returns a remark for the report, which may be empty. */
    public String use(Route route) {
        script("reset");
        if (route != Route.ESP && route != Route.AH) {
            script(route.key());
            return "";
        }
        boolean inKernel = kernelHas(route);
        CommandFailure.unless(
                inKernel || route == Route.ESP,
                "AH is unavailable: this kernel has none, and strongSwan has only ESP in userspace.");
        script("ipsec", route.key(), inKernel ? "" : "kernel-libipsec");
        return inKernel ? "" : "ESP in userspace and inside UDP, as this kernel has none.";
    }

    public boolean kernelHas(Route ipsec) {
        String key = "0x" + "00".repeat(ipsec == Route.AH ? 32 : 20);
        return shell(
                        "a look at the kernel",
                        "ip -n middle xfrm state add src ::1 dst ::2 spi 999 proto "
                                + (ipsec == Route.AH
                                        ? "ah auth 'hmac(sha256)' " + key
                                        : "esp aead 'rfc4106(gcm(aes))' " + key + " 128")
                                + " && echo accepted; ip -n middle xfrm state flush || true")
                .contains("accepted");
    }

    public List<String> atSiteB(List<String> command) {
        return Programs.command(Tool.IP.with().command(), "netns", "exec", "b", command);
    }

    /** @param ciconia the command that runs this program */
    public RemoteSite startResponder(List<String> ciconia, String congestion) throws IOException {
        Path file = FOLDER.resolve("key");
        SharedKey key = SharedKey.madeIfAbsent(file);
        Process responder = new ProcessBuilder(atSiteB(Programs.command(
                        ciconia, "net", "responder", "--key", file, "--bind", String.join(",", ADDRESSES_OF_B))))
                .redirectError(FOLDER.resolve("responder.log").toFile())
                .start();
        CommandFailure.unless(
                responder.inputReader(UTF_8).readLine() != null,
                "the lab's responder did not start: " + Files.readString(FOLDER.resolve("responder.log")));
        return new RemoteSite(RemoteSite.resolve(SITE_B), Responder.USUAL_PORT, key, congestion);
    }

    /** Reaches the same responder over a direct link, which has none of the profile's limits. */
    public static RemoteSite backToBack(RemoteSite remote) {
        return remote.at(RemoteSite.resolve(DIRECT));
    }

    private static void script(String name, String... arguments) {
        shell(
                name,
                Resources.text(Lab.class, "scripts/common.sh") + Resources.text(Lab.class, "scripts/" + name + ".sh"),
                arguments);
    }

    private static String shell(String what, String script, String... arguments) {
        ProcessBuilder shell = new ProcessBuilder(Programs.command("sh", "-euc", script, "sh", List.of(arguments)))
                .redirectErrorStream(true);
        shell.environment().put("PATH", Programs.SEARCH_PATH);
        try {
            Process process = shell.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            CommandFailure.unless(
                    process.onExit().join().exitValue() == 0, "the lab could not set up " + what + ": " + output);
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
