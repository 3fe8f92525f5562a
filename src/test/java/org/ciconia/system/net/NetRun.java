package org.ciconia.system.net;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ciconia.system.support.Cli;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import tools.jackson.databind.JsonNode;

/** One {@code ciconia net}, whose results go to a folder of their own. */
record NetRun(Run run, Path out) {
    static void needsTheLab() {
        Prerequisites.root();
        Prerequisites.networkNamespace();
        Stream.of("iperf3", "nft", "wirefilter", "dnsmasq", "ethtool", "ping").forEach(Prerequisites::tool);
    }

    /** Most of a run is waiting, so several go side by side. */
    static CompletableFuture<NetRun> start(String... arguments) throws IOException {
        Path out = Files.createTempDirectory(Run.scratch(), "net");
        ProcessBuilder command =
                command(Stream.concat(Stream.of(arguments), Stream.of("--json", "--out", out.toString()))
                        .toArray(String[]::new));
        if (List.of(arguments).contains("--lab") && !arguments[0].equals("login")) {
            // Other tests run meanwhile, and must not hold up its packets.
            command.command().addAll(0, List.of("nice", "-n", "-12"));
        }
        return CompletableFuture.supplyAsync(() -> new NetRun(Run.of(command), out), job -> new Thread(job).start());
    }

    /** For a command that only reads files, which needs no process of its own. */
    static NetRun inThisJvm(String... arguments) throws IOException {
        Path out = Files.createTempDirectory(Run.scratch(), "net");
        return new NetRun(
                Cli.run(
                        Run.scratch().resolve("net"),
                        Stream.of(List.of("net"), List.of(arguments), List.of("--json", "--out", out.toString()))
                                .flatMap(List::stream)
                                .toArray(String[]::new)),
                out);
    }

    static ProcessBuilder command(String... arguments) throws IOException {
        return Cli.process(
                Run.scratch().resolve("net"),
                Stream.concat(Stream.of("net"), Stream.of(arguments)).toArray(String[]::new));
    }

    static String file(String yaml) throws IOException {
        return Files.writeString(Files.createTempFile(Run.scratch(), "net", ".yml"), yaml)
                .toString();
    }

    JsonNode json() {
        return run.succeeded().json();
    }

    double figure(String name) {
        return json().get("summary").get(name).asDouble();
    }

    /** Leaves out sender-limit, since a sender may really fall behind beside other tests. {@code InstrumentDrill} checks it. */
    List<String> pathDiagnoses() {
        return json().get("diagnoses").findValuesAsString("code").stream()
                .filter(code -> !code.equals("sender-limit"))
                .toList();
    }
}
