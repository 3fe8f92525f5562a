package org.ciconia.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.common.Programs;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.bench.Driver;
import org.ciconia.devkit.bench.KeyKind;
import org.ciconia.devkit.bench.LoneNode;
import org.ciconia.devkit.demo.Postgres;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.ciconia.testkit.TestKeys;

/** One node with production settings, between a service provider and an IdP that live in the test. */
public final class RealNode implements AutoCloseable {
    public static final Counterparts OTHERS = new Counterparts(
            new KeyRing(List.of(TestKeys.rsa("partner")), List.of(TestKeys.rsa("encryption"))),
            new KeyRing(List.of(TestKeys.rsa("second")), List.of()),
            KeyKind.RSA);

    private final Path folder = Files.createTempDirectory(Run.scratch(), "node");
    private final Counterparts others;
    private final LoneNode node;
    private final Postgres postgres;
    private Driver driver;

    public RealNode(boolean onPostgres, Map<String, Object> settings, String... jvmOptions) throws IOException {
        this(OTHERS, onPostgres, settings, jvmOptions);
    }

    public RealNode(Counterparts others, boolean onPostgres, Map<String, Object> settings, String... jvmOptions)
            throws IOException {
        this(others, onPostgres, settings, unchanged -> {}, jvmOptions);
    }

    private RealNode(
            Counterparts others,
            boolean onPostgres,
            Map<String, Object> settings,
            Preparation preparation,
            String... jvmOptions)
            throws IOException {
        this.others = others;
        Map<String, Object> all = new HashMap<>(settings);
        postgres = onPostgres ? startPostgres() : null;
        if (onPostgres) {
            all.putAll(postgres.settings("public"));
        }
        node = new LoneNode(folder.resolve("node"), others, all, List.of(jvmOptions));
        boolean started = false;
        try {
            preparation.prepare(this);
            start();
            started = true;
        } finally {
            if (!started) {
                close();
            }
        }
    }

    /** Runs it with the quick compiler only, which suits short tests. */
    public static RealNode quick(boolean onPostgres) throws IOException {
        return new RealNode(onPostgres, Map.of(), "-XX:TieredStopAtLevel=1");
    }

    /** What is done to its folder and its database before its first start. */
    public interface Preparation {
        void prepare(RealNode node) throws IOException;
    }

    public static RealNode prepared(boolean onPostgres, Preparation preparation) throws IOException {
        return new RealNode(OTHERS, onPostgres, Map.of(), preparation, "-XX:TieredStopAtLevel=1");
    }

    public static void requirePostgres() {
        Prerequisites.require(Postgres.serverPrograms().isPresent(), "the PostgreSQL server is not installed");
    }

    private Postgres startPostgres() throws IOException {
        requirePostgres();
        Postgres found = Postgres.find(folder.resolve("postgres"), Demo.freeBlock());
        Programs.start(found.prepare(), found.folder(), folder.resolve("postgres.log"));
        return found;
    }

    public void start() throws IOException {
        node.start();
        driver = driver == null ? newDriver() : driver;
    }

    /** Returns a driver that has the metadata which the node publishes now. */
    public Driver newDriver() throws IOException {
        return new Driver(node, others);
    }

    public void kill() {
        node.process().destroyForcibly().onExit().join();
    }

    /** Restarts the node with these settings, which hold until the next call. */
    public void restartWith(String... settings) throws IOException {
        node.close();
        Files.writeString(node.folder().resolve("settings.properties"), String.join("\n", settings));
        start();
    }

    public Driver driver() {
        return driver;
    }

    public LoneNode server() {
        return node;
    }

    public Optional<Postgres> postgres() {
        return Optional.ofNullable(postgres);
    }

    public Path file(String name) {
        return node.folder().resolve(name);
    }

    public Run ciconia(String... arguments) {
        return Cli.run(node.folder(), arguments);
    }

    public String metrics() {
        return node.admin().text("/metrics");
    }

    /** The sum of the series that begin in this way. */
    public double metric(String start) {
        return metrics()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** Runs the statement, and returns the first column of each row. */
    public List<String> sql(String statement) {
        try (java.sql.Connection connection = postgres == null
                        ? java.sql.DriverManager.getConnection("jdbc:sqlite:" + file("node.db"))
                        : java.sql.DriverManager.getConnection(postgres.url(), Postgres.USER, postgres.password());
                java.sql.Statement running = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            for (java.sql.ResultSet rows = running.execute(statement) ? running.getResultSet() : null;
                    rows != null && rows.next(); ) {
                values.add(rows.getString(1));
            }
            return values;
        } catch (java.sql.SQLException e) {
            throw new AssertionError(statement, e);
        }
    }

    /** Requires that no citizen is named in the node's files, its database or its metrics. */
    public void assertKnowsNoCitizen() throws IOException {
        Pattern personal = Pattern.compile("Inventada|eda \\d|citizen\\d");
        assertThat(metrics()).doesNotContainPattern(personal);
        try (Stream<Path> files = Files.walk(folder, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            assertThat(files.filter(Files::isRegularFile).toList())
                    .contains(node.log())
                    .allSatisfy(file -> assertThat(Files.exists(file)
                                    && personal.matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                                            .find())
                            .as("%s names a citizen", file)
                            .isFalse());
        }
    }

    @Override
    public void close() throws IOException {
        node.close();
        if (postgres != null) {
            postgres.stop();
            Programs.deleteTree(postgres.folder().resolve("cluster").toRealPath());
        }
    }
}
