package org.ciconia.system.overload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ciconia.common.Programs;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;

/** Apache with the shipped configuration and the files that {@code init} leaves for it. */
final class WebTier implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("web-tier");
    private final Process process;

    /** Starts Apache without changing this machine's firewall. */
    static WebTier withoutFirewallRule(Path node, int port, List<Integer> instances) throws IOException {
        String apache = Prerequisites.tool("apache2");
        return new WebTier(
                node,
                port,
                instances,
                folder -> List.of(apache, "-d", folder, "-f", "httpd.conf", "-DCLIENTS_ARE_LIMITED", "-DNO_DETACH"));
    }

    /** Starts Apache with its firewall rule, so call this only inside a network namespace. */
    static WebTier asTheManualSays(Path node, int port, List<Integer> instances) throws IOException {
        return new WebTier(node, port, instances, folder -> List.of(folder + "/start", "-DNO_DETACH"));
    }

    private WebTier(Path node, int port, List<Integer> instances, Function<String, List<String>> command)
            throws IOException {
        Run.of("cp", "-r", Run.HOME.resolve("infra/apache") + "/.", node.resolve("tls") + "/.", folder.toString())
                .succeeded();
        // Apache's workers are another user.
        Run.of("chmod", "a+rx", folder.toString()).succeeded();
        Path settings = folder.resolve("httpd.conf");
        Files.writeString(
                settings,
                Files.readString(settings)
                        .replace("Listen 443", "Listen " + TlsPort.CITIZEN + ":" + port)
                        .replace(" 443 ", " " + port + " ")
                        .replace(
                                "Use CiconiaInstance node http://[::1]:8412",
                                instances.stream()
                                        .map(one -> "Use CiconiaInstance node http://" + TlsPort.CITIZEN + ":" + one)
                                        .collect(Collectors.joining("\n"))));
        process = Programs.start(command.apply(folder.toString()), folder, node.resolve("apache.log"));
    }

    Path log() {
        return folder.resolve("error.log");
    }

    @Override
    public void close() throws IOException {
        process.destroy();
        process.onExit().join();
        Programs.deleteTree(folder);
    }
}
