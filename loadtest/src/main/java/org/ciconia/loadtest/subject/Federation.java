package org.ciconia.loadtest.subject;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.command.ServerProgram;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Loopback;
import org.ciconia.common.Programs;
import org.ciconia.common.Resources;
import org.ciconia.devkit.demo.Apache;
import org.ciconia.devkit.demo.Server;
import org.ciconia.loadtest.measure.Conditions;
import org.ciconia.loadtest.measure.CpuMeter;
import org.ciconia.loadtest.measure.ProcessCpu;
import org.ciconia.loadtest.workload.Hosts;
import org.ciconia.loadtest.workload.Workload;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A demo federation of the kit's own, on free ports, run through the {@code ciconia} command until this JVM ends. */
record Federation(Path data, Optional<Boolean> apacheWanted, Optional<Path> citizenFile, boolean wallet) {
    static final String APACHE = "Apache httpd, with TLS on a P-256 key";
    static final String WALLET_COUNTRY = "DE";
    static final List<String> COUNTRIES = List.of("DE", "EL", "ES");

    /** Finds ports for a demo below the range from which outgoing connections take theirs. */
    static int freePorts() {
        return Loopback.freePorts(50, IntStream.iterate(18_400, base -> base < 30_000, base -> base + 100));
    }

    boolean hasApache() {
        return apacheWanted.orElseGet(Federation::isApacheInstalled);
    }

    /** @param login is given the URL of the server that is named first, at which it begins */
    LoadTarget start(String first, Function<URI, Workload> login, String description) {
        boolean apache = hasApache();
        Map<String, URI> urls = new HashMap<>();
        Map<Integer, String> servers = new HashMap<>();
        List<CpuMeter> meters = new ArrayList<>();
        for (JsonNode process : up(apache).path("processes")) {
            String name = process.path("name").asString();
            URI url = URI.create(process.path("url").asString());
            urls.put(name, url);
            servers.putIfAbsent(url.getPort(), name);
            meters.add(new ProcessCpu(name, process.path("pid").asLong()));
        }
        if (apache) {
            TrustStore.trustOnly(data.resolve("tls/certificate.pem"));
        }
        URI portal = requireNonNull(urls.get("portal"));
        Map<String, String> setUp = new LinkedHashMap<>();
        setUp.put(LoadTargets.WORKLOAD, description);
        setUp.put(
                "Web tier",
                apache
                        ? APACHE
                        : "None: plain http straight to the servers"
                                + (apacheWanted.isPresent()
                                        ? ""
                                        : ". To add Apache on Debian or Ubuntu: sudo apt-get install apache2-bin"));
        setUp.put("Target", "The demo federation on the generator's own cores: P-256 keys, AES-256-GCM, SQLite");
        return new LoadTarget(
                "login",
                login.apply(requireNonNull(urls.get(first))),
                new Hosts(Set.of()),
                servers,
                meters,
                apache ? portal.resolve(Apache.STATIC_PAGE) : null,
                Conditions.SHARED,
                setUp);
    }

    /** Maven has compiled the servers for {@code gatling:test}, but has not packaged them. */
    static void build() {
        String maven = System.getProperty("ciconia.maven");
        if (maven != null) {
            java("-Dmaven.home=" + maven, Programs.home().resolve("cli/src/launcher/Build.java"), Programs.home());
        }
    }

    /** Returns a copy of one of the demo's own files. */
    static Path demoFile(String name) {
        try {
            Path copy = Files.createTempFile("demo-", name);
            copy.toFile().deleteOnExit();
            return Files.writeString(copy, Resources.text(Server.class, name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JsonNode up(boolean apache) {
        build();
        // A run that was killed leaves its federation behind.
        ciconia("down");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> ciconia("down")));
        List<String> citizens =
                citizenFile.map(file -> List.of("--citizens=" + file)).orElse(List.of());
        ciconia(
                "up",
                "--detach",
                "--base-port=" + freePorts(),
                apache ? "--with=apache" : List.of(),
                wallet ? "--with=wallet" : List.of(),
                citizens);
        return JsonMapper.shared().readTree(ciconia("status", "--json"));
    }

    private String ciconia(Object... arguments) {
        List<String> options = List.of("--enable-native-access=ALL-UNNAMED", "-Dciconia.home=" + Programs.home());
        return java(options, "-jar", ServerProgram.inPlace("cli").jar(), "--data=" + data, List.of(arguments));
    }

    private static String java(Object... arguments) {
        Process process = Programs.startJava(arguments);
        String output = process.inputReader(UTF_8).lines().collect(Collectors.joining("\n"));
        CommandFailure.unless(
                process.onExit().join().exitValue() == 0, "the federation could not be run. The line above says why.");
        return output;
    }

    /** Looks only where the modules are known to be complete. Elsewhere the user must set knee.apache. */
    static boolean isApacheInstalled() {
        return Stream.of("/usr/lib/apache2", "/usr/lib64/httpd", "/opt/homebrew/lib/httpd")
                .anyMatch(folder -> Files.exists(Path.of(folder, "modules/mod_mpm_event.so")));
    }
}
