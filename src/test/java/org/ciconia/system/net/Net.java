package org.ciconia.system.net;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ciconia.system.support.Needs;
import org.ciconia.system.support.Run;
import tools.jackson.databind.JsonNode;

/** One {@code ciconia net}, whose results go to a folder of their own. */
record Net(Run run, Path out) {
    static void needsTheLab() {
        Needs.root();
        Needs.networkNamespace();
        Stream.of("iperf3", "nft", "wirefilter", "dnsmasq", "ethtool", "ping").forEach(Needs::tool);
    }

    /** Most of a run is waiting, so several go side by side. */
    static CompletableFuture<Net> start(String... arguments) throws IOException {
        Path out = Files.createTempDirectory(Run.scratch(), "net");
        ProcessBuilder command =
                command(Stream.concat(Stream.of(arguments), Stream.of("--json", "--out", out.toString()))
                        .toArray(String[]::new));
        if (List.of(arguments).contains("--lab") && !arguments[0].equals("login")) {
            // Other tests run meanwhile, and must not hold up its packets.
            command.command().addAll(0, List.of("nice", "-n", "-12"));
        }
        return CompletableFuture.supplyAsync(() -> new Net(Run.of(command), out), job -> new Thread(job).start());
    }

    static ProcessBuilder command(String... arguments) throws IOException {
        return Run.ciconia(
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

    /** Beside other tests a sender may truly fall behind, so {@code InstrumentDrill} checks that one on an idle machine. */
    List<String> pathDiagnoses() {
        return json().get("diagnoses").findValuesAsString("code").stream()
                .filter(code -> !code.equals("sender-limit"))
                .toList();
    }
}
