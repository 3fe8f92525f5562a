package org.ciconia.devkit.demo;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.DatagramSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ciconia.command.Subcommand;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.common.Programs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Starts the demo, waits until it is ready and says where to go.")
public final class UpCommand extends Subcommand implements Callable<Integer> {
    private static final List<String> PARTS =
            List.of(Apache.NAME, DemoKeycloak.NAME, Postgres.NAME, DemoSensors.NAME, DemoWallet.NAME);
    private static final Pattern HOST_NAME = Pattern.compile("[a-z]([a-z0-9.-]*[a-z0-9])?");

    @Option(names = "--detach", description = "Leave it running and return. Stop it with 'ciconia down'.")
    private boolean detach;

    @Option(
            names = "--base-port",
            defaultValue = "8400",
            paramLabel = "PORT",
            description = "The portal's port. The others follow within 50.")
    private int basePort;

    @Option(
            names = "--host",
            defaultValue = "localhost",
            description = "The name or loopback address, such as [::1], in every URL.")
    private String host;

    @Option(names = "--https", description = "Serve https, with a certificate made for the demo.")
    private boolean https;

    @Option(
            names = "--separate-sites",
            description = "Give each server its own site, such as node-es.localhost. Implies --https.")
    private boolean separateSites;

    @Option(names = "--path-prefix", paramLabel = "PATH", description = "Put every server under a path such as /eid.")
    private @Nullable String pathPrefix;

    @Option(
            names = "--citizens",
            paramLabel = "FILE",
            description = "Invented citizens for the mock IdPs, as YAML or CSV.")
    private @Nullable Path citizens;

    @Option(
            names = "--with",
            split = ",",
            paramLabel = "PART",
            description =
                    "More to run. 'apache' puts Apache httpd in front, and implies --https. 'keycloak' adds Keycloak as an IdP, a broker and the console's sign-in. 'postgres' keeps the data in PostgreSQL. 'sensors' adds the service weather, with invented devices. 'wallet' adds a test wallet as a second IdP of node DE.")
    private List<String> with = List.of();

    @Option(
            names = "--instances",
            defaultValue = "1",
            paramLabel = "N",
            description = "Up to 4 each of the portal and the nodes DE and ES. Needs --with apache,postgres.")
    private int instances;

    /** Only inside the network lab does the demo leave loopback. */
    @Option(names = "--lab-address", hidden = true)
    private @Nullable String labAddress;

    @Override
    public Integer call() throws IOException {
        DataFolder data = DataFolder.of(context);
        Layout layout = layout();
        if (citizens != null && !Files.isRegularFile(citizens)) {
            throw context.wrongUsage("--citizens: there is no file " + citizens + ".");
        }
        DemoStarter starter = new DemoStarter(data, layout);
        Thread stopAtExit = new Thread(starter::abort);
        try (FileChannel unused = data.lock()) {
            if (data.running().isPresent()) {
                return alreadyRunning(data, layout);
            }
            try (DatagramSocket unusedPorts = starter.reservePorts()) {
                Runtime.getRuntime().addShutdownHook(stopAtExit);
                start(starter, data, layout);
            } catch (IOException | RuntimeException e) {
                // Stopping while the folder is still locked keeps the next 'up' from finding half a demo.
                starter.abort();
                throw e;
            }
        }
        announce(layout, data);
        if (detach) {
            Runtime.getRuntime().removeShutdownHook(stopAtExit);
        } else {
            Waiting.until(() -> !starter.demo().isAlive(), ChronoUnit.FOREVER.getDuration());
        }
        return 0;
    }

    private String hostName() {
        String name = host.equals(Loopback.IPV6) ? "[::1]" : host.toLowerCase(Locale.ROOT);
        boolean isAddress = name.equals("[::1]") || name.equals(Loopback.IPV4);
        if (!HOST_NAME.matcher(name).matches() && (!isAddress || separateSites)) {
            throw context.wrongUsage("--host must be a host name"
                    + (separateSites ? " with --separate-sites." : ", [::1] or 127.0.0.1."));
        }
        return name;
    }

    private Layout layout() {
        if (basePort < 1024 || basePort > 65535 - Layout.PORTS) {
            throw context.wrongUsage("--base-port must be between 1024 and " + (65535 - Layout.PORTS) + ".");
        }
        String name = hostName();
        List<String> addresses = Loopback.addresses();
        if (!addresses.contains(Loopback.IPV6)) {
            if (name.equals("[::1]")) {
                throw new CommandFailure(
                        "this machine has no IPv6 loopback address (::1). Leave out --host to use IPv4.");
            }
            context.progress("This machine has no IPv6 loopback address (::1), so the demo listens on IPv4 only.");
        }
        boolean apache = wants(Apache.NAME);

        return new Layout(
                name,
                basePort,
                labAddress == null ? addresses : List.of(Loopback.IPV6, labAddress),
                https || separateSites || apache,
                separateSites,
                prefix(),
                apache,
                wants(DemoKeycloak.NAME),
                wants(Postgres.NAME),
                wants(DemoSensors.NAME),
                wants(DemoWallet.NAME),
                instances());
    }

    private int instances() {
        if (instances < 1 || instances > 4 || (instances > 1 && !(wants(Apache.NAME) && wants(Postgres.NAME)))) {
            throw context.wrongUsage("--instances takes 1 to 4, and more than 1 needs --with apache,postgres.");
        }
        return instances;
    }

    private String prefix() {
        String path =
                ("/" + requireNonNullElse(pathPrefix, "")).replaceAll("/+", "/").replaceFirst("/$", "");
        if (!path.matches("(/[\\w-]+)*") || path.startsWith("/web-tier")) {
            throw context.wrongUsage(
                    "--path-prefix must be letters, digits and dashes between slashes, other than /web-tier.");
        }
        return path;
    }

    private boolean wants(String wanted) {
        for (String part : with) {
            if (PARTS.stream().noneMatch(part.strip()::equalsIgnoreCase)) {
                throw context.wrongUsage("--with takes " + String.join(", ", PARTS) + ", not '" + part + "'.");
            }
        }
        return with.stream().map(String::strip).anyMatch(wanted::equalsIgnoreCase);
    }

    private void start(DemoStarter starter, DataFolder data, Layout layout) throws IOException {
        long began = System.nanoTime();
        Optional<Apache> apache = layout.apache() ? Optional.of(Apache.find()) : Optional.empty();
        context.progress("Preparing keys and settings in " + data.root());
        new DemoKeys(data, layout, Clock.systemUTC()).prepare();
        if (layout.postgres()) {
            starter.start(data.postgres(layout));
        }
        if (layout.keycloak()) {
            starter.start(KeycloakProgram.ready(Programs.home(), DemoKeycloak.DATABASE, context::progress));
        }
        context.progress(
                "Starting " + Arrays.stream(Server.values()).map(Server::id).collect(Collectors.joining(", "))
                        + ". This takes about " + (layout.keycloak() ? 60 : 25) + " s on two cores.");
        for (Server server : Server.values()) {
            new DemoSettings(data, layout, citizens).write(server);
        }
        for (Instance instance : layout.allInstances()) {
            starter.start(instance);
        }
        if (layout.sensors()) {
            DemoSensors sensors = new DemoSensors(data, layout);
            sensors.writeSettings();
            starter.start(sensors);
        }
        if (apache.isPresent()) {
            starter.start(apache.get());
        }
        starter.awaitReady(process -> context.progress("  %-9s ready after %d s"
                .formatted(
                        process.name(),
                        Duration.ofNanos(System.nanoTime() - began).toSeconds())));
        if (layout.keycloak()) {
            new DemoKeycloak(data, layout).register();
        } else {
            new DemoKeycloak(data, layout).withdraw();
        }
        if (layout.wallet()) {
            new DemoWallet(data, layout).register();
        } else {
            new DemoWallet(data, layout).withdraw();
        }
    }

    private int alreadyRunning(DataFolder data, Layout layout) {
        RunningDemo demo = data.requireRunning();
        if (!detach
                || citizens != null
                || !demo.layout().equals(layout)
                || !demo.processes().stream().allMatch(DemoProcess::isHealthy)) {
            throw new CommandFailure("a demo is already running at "
                    + demo.layout().url(Server.PORTAL) + ". Stop it first with 'ciconia down'.");
        }
        announce(layout, data);
        return 0;
    }

    private void announce(Layout layout, DataFolder data) {
        context.print("Ciconia is ready: open " + layout.url(Server.PORTAL));
        if (layout.https()) {
            context.print("Your browser will ask about the demo's certificate, " + data.tlsCertificate());
        }
        context.print("Node ES has its console at " + layout.adminUrl(Server.NODE_ES) + ". The token is in "
                + data.adminToken());
        if (layout.keycloak()) {
            DemoKeycloak keycloak = new DemoKeycloak(data, layout);
            context.print(
                    "Or sign in there through Keycloak, as admin or viewer. The password is in " + keycloak.password());
            context.print(
                    "An OpenID Connect application with cross-border login: " + keycloak.realm("broker") + "/account");
        }
        if (layout.sensors()) {
            DemoSensors sensors = new DemoSensors(data, layout);
            context.print("The invented sensors are at " + sensors.page() + ". Programs read from " + sensors.url()
                    + " with the token in " + sensors.readToken());
        }
        if (layout.wallet()) {
            context.print("For the test wallet, choose Germany, or try 'ciconia login --country DE --idp wallet'.");
        }
        context.print("Try 'ciconia login --country ES'. Stop with " + (detach ? "'ciconia down'." : "Ctrl-C."));
    }
}
