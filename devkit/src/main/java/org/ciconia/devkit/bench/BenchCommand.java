package org.ciconia.devkit.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.command.Subcommand;
import org.ciconia.common.Programs;
import org.ciconia.devkit.demo.KeycloakProgram;
import org.ciconia.devkit.demo.Postgres;
import org.ciconia.identity.crypto.Crypto;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bench",
        description =
                "Measures the CPU that one node spends on a login, beside Keycloak and the bare cryptography. It starts its own PostgreSQL from the installed programs, and needs an idle machine.")
public final class BenchCommand extends Subcommand.WithJson implements Callable<Integer> {
    private static final int BATCH = 500;
    private static final int QUICK_BATCH = 50;
    private static final String COLUMNS = "%-36s %8s %14s %12s %11s %10s";

    @Option(
            names = "--quick",
            description = "A few hundred logins, to see that it runs. Nothing settles, so do not quote its figures.")
    private boolean quick;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "ROW",
            description =
                    "Some of ciconia (RSA keys), ciconiaDefault (as init makes it), keycloak, ciconiaOidc, keycloakOidc, ciconiaOnJdk (without the native provider) and ciconiaOnCurves (only P-256 keys).")
    private List<String> rows = Row.names();

    @Option(
            names = "--database",
            description =
                    "Measures PostgreSQL alone in place of the rows, by replaying a login's statements. It needs 6 GB of disk.")
    private boolean databaseAlone;

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For our node, such as a profiler's.")
    private List<String> jvmOptions = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (rows.isEmpty() || !Row.names().containsAll(rows)) {
            throw context.wrongUsage("--only takes some of " + String.join(", ", Row.names()) + ", not '"
                    + String.join(",", rows) + "'.");
        }
        Path folder = Files.createDirectories(context.data().resolve("bench/" + System.currentTimeMillis()));
        Postgres postgres = Postgres.find(folder.resolve(Postgres.NAME), Broker.freePort());
        context.progress((quick || databaseAlone ? "" : "All rows take from 35 minutes to over an hour on two cores. ")
                + "Logs are in " + folder);
        Process database = Programs.start(postgres.prepare(), postgres.folder(), folder.resolve("postgres.log"));
        try {
            if (databaseAlone) {
                new DatabaseBench(folder, postgres, database.toHandle(), quick, context).run(json);
            } else {
                Map<String, BenchResult> figures = measure(folder, postgres, database.toHandle());
                Map<String, Object> all = new LinkedHashMap<>(figures);
                all.put("setUp", setUp());
                context.print(json, all, () -> compare(figures));
            }
        } finally {
            postgres.stop();
            Programs.deleteTree(postgres.folder().resolve("cluster").toRealPath());
        }
        return 0;
    }

    private Map<String, BenchResult> measure(Path folder, Postgres postgres, ProcessHandle database)
            throws IOException {
        int batch = quick ? QUICK_BATCH : BATCH;
        Map<Row, BrokerMeasurement> contenders = new LinkedHashMap<>();
        Map<Row, Broker> brokers = new LinkedHashMap<>();
        Map<KeyKind, Counterparts> others =
                Stream.of(KeyKind.values()).collect(Collectors.toMap(kind -> kind, Counterparts::withNewKeys));
        Map<String, BenchResult> figures = new LinkedHashMap<>();
        try {
            for (Row row : Stream.of(Row.values())
                    .filter(one -> rows.contains(one.key()))
                    .toList()) {
                context.progress("Warming up: " + row.label());
                Counterparts around = requireNonNull(others.get(row.keys()));
                Broker broker = brokers.get(row.program());
                int least = (broker == null ? 40 : 20) * batch;
                if (broker == null) {
                    broker = broker(row.program(), folder, around, postgres);
                    brokers.put(row.program(), broker);
                    broker.start();
                }
                BrokerMeasurement contender = new BrokerMeasurement(broker, around, row.isOidc(), database);
                contenders.put(row, contender);
                contender.warmUp(batch, least, quick ? batch : 2 * least, context::progress);
            }
            figures.putAll(takeTurns(contenders.values(), batch));
        } finally {
            contenders.values().forEach(BrokerMeasurement::close);
            brokers.values().forEach(Broker::close);
        }
        for (Map.Entry<Row, BrokerMeasurement> entry : contenders.entrySet()) {
            Row row = entry.getKey();
            BenchResult result = entry.getValue().finish(!row.isRestarted() ? 0 : quick ? 1 : 3);
            figures.put(row.key(), result);
            print(row.label(), result);
        }
        return figures;
    }

    /** Turns keep a change in the machine's speed from falling on one row. Returns the floors, which take theirs too. */
    private Map<String, BenchResult> takeTurns(Collection<BrokerMeasurement> contenders, int batch) throws IOException {
        CryptoFloor rsa = new CryptoFloor(KeyKind.RSA.maker().apply("floor"));
        CryptoFloor curve = new CryptoFloor(KeyKind.CURVE.maker().apply("floor"));
        List<Double> ofRsa = new ArrayList<>();
        List<Double> ofCurve = new ArrayList<>();
        rsa.cpuMillisPerLogin(batch);
        curve.cpuMillisPerLogin(batch);
        for (int round = 1; round <= (quick ? 2 : 5); round++) {
            context.progress("Measuring, round " + round);
            for (BrokerMeasurement contender : contenders) {
                contender.measure(batch);
            }
            ofRsa.add(rsa.cpuMillisPerLogin(batch));
            ofCurve.add(curve.cpuMillisPerLogin(batch));
        }
        print(COLUMNS.formatted("", "CPU ms", "(batches)", "Database ms", "Memory MiB", "Restart s"));
        print("Floor: RSA-3072 alone", BenchResult.ofFloor(ofRsa));
        print("Floor: P-256 alone", BenchResult.ofFloor(ofCurve));
        return Map.of("floor", BenchResult.ofFloor(ofRsa), "floorDefault", BenchResult.ofFloor(ofCurve));
    }

    private Broker broker(Row row, Path folder, Counterparts others, Postgres postgres) throws IOException {
        Path own = folder.resolve(row.key());
        if (row == Row.KEYCLOAK) {
            return new BenchKeycloak(
                    own, KeycloakProgram.ready(Programs.home(), "postgres", context::progress), others, postgres);
        }
        return new LoneNode(
                own,
                others,
                postgres.settings(row.key().toLowerCase(Locale.ROOT)),
                Programs.command(jvmOptions, "-DnativeCrypto=" + (row != Row.ON_JDK)));
    }

    private String setUp() {
        return "Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores, "
                + System.getProperty("os.arch") + "; the floor by " + Crypto.provider()
                + (quick ? "; a quick run, in which nothing settled" : "");
    }

    private void print(String label, BenchResult row) {
        print(COLUMNS.formatted(
                        label,
                        number(row.cpuMsPerLogin(), 2),
                        number(row.least(), 1) + " to " + number(row.most(), 1),
                        number(row.databaseCpuMsPerLogin(), 2),
                        number(row.residentMiB(), 0),
                        number(row.restartSeconds(), 1))
                + (Boolean.FALSE.equals(row.settled()) ? "  not settled" : ""));
    }

    private void print(String line) {
        if (json) {
            context.progress(line);
        } else {
            context.print(line);
        }
    }

    private void compare(Map<String, BenchResult> figures) {
        Map<List<String>, String> sentences = new LinkedHashMap<>();
        sentences.put(List.of("keycloak", "ciconia"), "Keycloak needs %s times Ciconia's CPU.");
        sentences.put(
                List.of("keycloak", "ciconiaDefault"),
                "It needs %s times that of a new node on P-256, which is different work.");
        sentences.put(
                List.of("keycloakOidc", "ciconiaOidc"),
                "With OpenID Connect it needs %s times that node's, which is different work too.");
        // This command runs without the optimising compiler, so its floor is true only on the native provider.
        if (!Crypto.provider().startsWith("the JDK")) {
            sentences.put(List.of("ciconia", "floor"), "Ciconia needs %s times the floor.");
            sentences.put(List.of("ciconiaDefault", "floorDefault"), "A new node needs %s times its own floor.");
        }
        sentences.forEach((pair, sentence) -> {
            BenchResult first = figures.get(pair.get(0));
            BenchResult second = figures.get(pair.get(1));
            if (first != null && second != null) {
                context.print(sentence.formatted(number(first.cpuMsPerLogin() / second.cpuMsPerLogin(), 1)));
            }
        });
        context.print(setUp() + ".");
    }

    private static String number(@Nullable Double value, int decimals) {
        return value == null ? "" : String.format(Locale.ROOT, "%." + decimals + "f", value);
    }
}
