package org.ciconia.sensors.benchmark;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Year;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.sensors.SensorsApplication;
import org.ciconia.sensors.device.Kind;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        description = "Fills a database of its own, times a year's query on both routes, and deletes the data."
                + " Exits 1 if a median is 200 ms or more.")
public final class BenchmarkCommand implements Callable<Integer> {
    private static final double TARGET_MILLIS = 200;
    private static final int LAST_YEAR = 2024;
    private static final ZoneId ZONE = ZoneId.of("Europe/Athens");

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--devices",
            defaultValue = "100",
            paramLabel = "N",
            description = "Half are stations. Default: 100.")
    private int devices;

    @Option(names = "--years", defaultValue = "10", paramLabel = "N", description = "Of history. Default: 10.")
    private int years;

    @Option(names = "--queries", defaultValue = "40", paramLabel = "N", description = "On each route. Default: 40.")
    private int queries;

    @Option(
            names = "--postgres",
            paramLabel = "JDBC_URL",
            description =
                    "Use a new schema there, with the password in PGPASSWORD. Default: SQLite, under this folder.")
    private @Nullable String postgres;

    private final String schema = "sensors_benchmark_" + HexFormat.of().formatHex(Crypto.randomBytes(4));

    @Override
    public Integer call() throws IOException, InterruptedException {
        require(devices >= 2 && devices <= 10_000, "--devices takes 2 to 10000.");
        require(years >= 1 && years <= 50, "--years takes 1 to 50.");
        require(queries >= 1 && queries <= 10_000, "--queries takes 1 to 10000.");
        require(
                postgres == null || postgres.startsWith("jdbc:postgresql:"),
                "--postgres takes a URL such as jdbc:postgresql://localhost/postgres?user=me.");
        Path folder = Files.createDirectory(Path.of(schema).toAbsolutePath());
        try (ConfigurableApplicationContext server = SensorsApplication.run(settings(folder))) {
            DataSource database = server.getBean(DataSource.class);
            try {
                String url = "http://127.0.0.1:" + server.getEnvironment().getProperty("local.server.port");
                return measure(database, url, SecretFiles.read(folder.resolve("read.token"))) ? 0 : 1;
            } finally {
                if (postgres != null) {
                    JdbcClient.create(database)
                            .sql("DROP SCHEMA " + schema + " CASCADE")
                            .update();
                }
            }
        } finally {
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    /** Every setting that names a database is given here, so that a real server's are never used. */
    private String[] settings(Path folder) {
        List<String> settings = new ArrayList<>(List.of(
                "--spring.config.location=optional:" + folder.toUri(),
                "--logging.level.root=WARN",
                "--sensors.addresses=127.0.0.1",
                "--sensors.port=0",
                "--sensors.coap.addresses=127.0.0.1",
                "--sensors.coap.port=0",
                "--sensors.simulate=false",
                "--sensors.time-zone=" + ZONE,
                "--sensors.database=" + folder.resolve("sensors.db"),
                "--sensors.read-token=" + folder.resolve("read.token"),
                "--spring.datasource.url=" + (postgres == null ? "" : postgres)));
        if (postgres != null) {
            settings.addAll(List.of(
                    "--spring.datasource.password=${PGPASSWORD:}",
                    "--spring.datasource.hikari.schema=" + schema,
                    "--spring.datasource.hikari.data-source-properties.socketTimeout=0",
                    "--spring.flyway.default-schema=" + schema));
        }
        return settings.toArray(String[]::new);
    }

    private boolean measure(DataSource database, String url, String token) throws IOException, InterruptedException {
        List<Year> stored = IntStream.rangeClosed(LAST_YEAR - years + 1, LAST_YEAR)
                .mapToObj(Year::of)
                .toList();
        print("Filling " + schema + " with " + years + " years of " + devices + " devices.");
        long began = System.nanoTime();
        Filling filling = new Filling(database, devices);
        long rows = filling.fill(
                stored.get(0).atDay(1).atStartOfDay(ZONE).toInstant(),
                Year.of(LAST_YEAR + 1).atDay(1).atStartOfDay(ZONE).toInstant());
        print(rows + " rows in " + Duration.ofNanos(System.nanoTime() - began).toSeconds() + " s.");
        Timing timing = new Timing(HttpClient.newHttpClient(), token, stored, queries);
        boolean met = true;
        for (Kind kind : Kind.values()) {
            String route = kind == Kind.STATION ? "/ultimeter/data" : "/data/receiver";
            Timing.Result result = timing.of(url + route, filling.macs(kind));
            print(String.format(
                    Locale.ROOT,
                    "%-16s a year: fastest %.0f ms, median %.0f ms, slowest %.0f ms",
                    route,
                    result.fastestMillis(),
                    result.medianMillis(),
                    result.slowestMillis()));
            met &= result.medianMillis() < TARGET_MILLIS;
        }
        return met;
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), otherwise);
        }
    }

    private void print(String line) {
        spec.commandLine().getOut().println(line);
    }
}
