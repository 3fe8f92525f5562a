package org.ciconia.devkit.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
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
    private static final List<String> ROWS = List.of("ciconia", "keycloak", "ciconiaOnJdk", "ciconiaOnCurves");
    private static final Map<String, String> LABELS = Map.of(
            "ciconia",
            "Ciconia",
            "keycloak",
            "Keycloak " + KeycloakProgram.VERSION,
            "floor",
            "Floor: cryptography alone",
            "ciconiaOnJdk",
            "Ciconia, JDK's provider",
            "ciconiaOnCurves",
            "Ciconia, P-256 (other work)");

    @Option(
            names = "--quick",
            description = "A few hundred logins, to see that it runs. Nothing settles, so do not quote its figures.")
    private boolean quick;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "ROW",
            description =
                    "Some of ciconia, keycloak, ciconiaOnJdk (without the native provider) and ciconiaOnCurves (P-256 keys).")
    private List<String> rows = ROWS;

    @Option(names = "--jvm-option", paramLabel = "OPTION", description = "For our node, such as a profiler's.")
    private List<String> jvmOptions = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        if (rows.isEmpty() || !ROWS.containsAll(rows)) {
            throw context.wrongUsage(
                    "--only takes some of " + String.join(", ", ROWS) + ", not '" + String.join(",", rows) + "'.");
        }
        Path folder = Files.createDirectories(context.data().resolve("bench/" + System.currentTimeMillis()));
        Postgres postgres = Postgres.find(folder.resolve(Postgres.NAME), Broker.freePort());
        context.progress((quick ? "" : "All rows take from 35 minutes to over an hour on two cores. ") + "Logs are in "
                + folder);
        Process database = Programs.start(postgres.prepare(), postgres.folder(), folder.resolve("postgres.log"));
        Map<String, BenchResult> figures;
        try {
            figures = measure(folder, postgres, database.toHandle());
        } finally {
            postgres.stop();
            Programs.deleteTree(postgres.folder().resolve("cluster").toRealPath());
        }
        Map<String, Object> all = new LinkedHashMap<>(figures);
        all.put("setUp", setUp());
        context.print(json, all, () -> describe(figures));
        return 0;
    }

    private Map<String, BenchResult> measure(Path folder, Postgres postgres, ProcessHandle database)
            throws IOException {
        int batch = quick ? 50 : 500;
        Counterparts rsa = Counterparts.withNewKeys(false);
        CryptoFloor floor = new CryptoFloor(rsa.idp().signing().get(0));
        List<Double> floors = new ArrayList<>();
        Map<String, BrokerMeasurement> contenders = new LinkedHashMap<>();
        try {
            for (String row : new LinkedHashSet<>(rows)) {
                context.progress("Warming up: " + LABELS.get(row));
                Counterparts others = row.equals("ciconiaOnCurves") ? Counterparts.withNewKeys(true) : rsa;
                BrokerMeasurement contender =
                        new BrokerMeasurement(broker(row, folder.resolve(row), others, postgres), others, database);
                contenders.put(row, contender);
                contender.warmUp(batch, 40 * batch, quick ? batch : 80 * batch, context::progress);
            }
            floor.cpuMillisPerLogin(batch);
            for (int round = 1; round <= (quick ? 2 : 5); round++) {
                context.progress("Measuring, round " + round);
                for (BrokerMeasurement contender : contenders.values()) {
                    contender.measure(batch);
                }
                floors.add(floor.cpuMillisPerLogin(batch));
            }
        } finally {
            contenders.values().forEach(BrokerMeasurement::close);
        }
        context.progress("Restarting");
        Map<String, BenchResult> figures = new LinkedHashMap<>();
        for (Map.Entry<String, BrokerMeasurement> entry : contenders.entrySet()) {
            figures.put(
                    entry.getKey(),
                    entry.getValue().finish(entry.getKey().startsWith("ciconiaOn") ? 0 : quick ? 1 : 3));
        }
        figures.put("floor", BenchResult.ofFloor(floors));
        return figures;
    }

    private Broker broker(String row, Path folder, Counterparts others, Postgres postgres) throws IOException {
        if (row.equals("keycloak")) {
            return new BenchKeycloak(
                    folder, KeycloakProgram.ready(Programs.home(), "postgres", context::progress), others, postgres);
        }
        return new LoneNode(
                folder,
                others,
                postgres.settings(row.toLowerCase(Locale.ROOT)),
                Programs.command(jvmOptions, "-DnativeCrypto=" + !row.equals("ciconiaOnJdk")));
    }

    private String setUp() {
        return "Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores, "
                + System.getProperty("os.arch") + "; the floor by " + Crypto.provider()
                + (quick ? "; a quick run, in which nothing settled" : "");
    }

    private void describe(Map<String, BenchResult> figures) {
        String columns = "%-28s %8s %14s %12s %11s %10s";
        context.print(columns.formatted("", "CPU ms", "(batches)", "Database ms", "Memory MiB", "Restart s"));
        figures.forEach((row, one) -> context.print(columns.formatted(
                        LABELS.get(row),
                        number(one.cpuMsPerLogin(), 2),
                        number(one.least(), 1) + " to " + number(one.most(), 1),
                        number(one.databaseCpuMsPerLogin(), 2),
                        number(one.residentMiB(), 0),
                        number(one.restartSeconds(), 1))
                + (Boolean.FALSE.equals(one.settled()) ? "  not settled" : "")));
        BenchResult ours = figures.get("ciconia");
        // This command runs without the optimising compiler, so its floor is true only on the native provider.
        boolean floorIsTrue = !Crypto.provider().startsWith("the JDK");
        for (String other : floorIsTrue ? List.of("keycloak", "floor") : List.of("keycloak")) {
            if (ours != null && figures.containsKey(other)) {
                double ratio = ours.cpuMsPerLogin() / figures.get(other).cpuMsPerLogin();
                context.print(
                        other.equals("floor")
                                ? "Ciconia needs " + number(ratio, 1) + " times the floor."
                                : "Keycloak needs " + number(1 / ratio, 1) + " times Ciconia's CPU.");
            }
        }
        context.print(setUp() + ".");
    }

    private static String number(@Nullable Double value, int decimals) {
        return value == null ? "" : String.format(Locale.ROOT, "%." + decimals + "f", value);
    }
}
