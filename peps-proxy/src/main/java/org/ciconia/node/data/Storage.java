package org.ciconia.node.data;

import com.zaxxer.hikari.HikariConfig;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import javax.sql.DataSource;
import org.ciconia.web.settings.Settings;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Where the node's settings say that its data is. */
public record Storage(Binder settings) {
    private static final String SQLITE = "jdbc:sqlite:";
    private static final int SQLITE_BUSY = 5;

    /** Empty for PostgreSQL. */
    public Optional<Path> sqlite() {
        if (url().isEmpty()) {
            return Optional.of(
                    Settings.required(namedFile().orElse(null), "ciconia.database or spring.datasource.url"));
        }
        return Optional.of(url())
                .filter(url -> url.startsWith(SQLITE))
                .map(url -> real(Path.of(url.replaceAll("^" + SQLITE + "(file:)?|\\?.*", ""))));
    }

    /** The settings may go on naming this file after they have turned to PostgreSQL. */
    public Optional<Path> namedFile() {
        return Optional.ofNullable(settings.bind("ciconia.database", File.class).orElse(null))
                .map(file -> real(file.toPath()));
    }

    public File identifierSecret() {
        return Settings.required(
                settings.bind("ciconia.identifier-secret", File.class).orElse(null), "ciconia.identifier-secret");
    }

    public boolean demo() {
        return Boolean.parseBoolean(text("ciconia.demo", "false"));
    }

    /** Without the URL's parameters, which may hold a password. */
    public String name() {
        return sqlite().map(Path::toString).orElseGet(() -> url().replaceFirst("\\?.*", ""));
    }

    /** Connections outside the server's pool. */
    public DataSource open() {
        return sqlite().map(file -> sqlite(file, "busy_timeout=5000")).orElseGet(this::postgres);
    }

    public Locks locks() {
        return sqlite().<Locks>map(FileLocks::new).orElseGet(() -> new AdvisoryLocks(postgres()));
    }

    /** The node's migrations, for any database. */
    public FluentConfiguration migrations(DataSource database) {
        return Flyway.configure()
                .dataSource(database)
                .locations(text("spring.flyway.locations", "classpath:db/migration")
                        .split(","));
    }

    /** The node's migrations, for its own database. */
    public Flyway flyway() {
        return migrations(open())
                .defaultSchema(
                        text("spring.flyway.default-schema", "").isEmpty()
                                ? null
                                : text("spring.flyway.default-schema", ""))
                .load();
    }

    /** Opening a lost SQLite file would make a new one, and discard the log that belongs to the old. */
    public boolean lacksFile() {
        return sqlite().filter(file -> file.toFile().length() == 0).isPresent();
    }

    /** Whether the database has none of a node's data, because it is new or was wiped. */
    public boolean isEmpty() throws SQLException {
        if (lacksFile()) {
            return true;
        }
        try (Connection connection = open().getConnection();
                ResultSet tables =
                        connection.getMetaData().getTables(null, connection.getSchema(), "deployment", null)) {
            boolean schemaIsAbsent = sqlite().isEmpty() && connection.getSchema() == null;
            return schemaIsAbsent || !tables.next() || Rows.count(connection, "deployment") == 0;
        }
    }

    /** An instance of an earlier release takes none of our locks, but SQLite knows of it. */
    public boolean isFileOpenElsewhere() {
        if (sqlite().isEmpty() || lacksFile()) {
            return false;
        }
        try (Connection connection = sqlite(sqlite().orElseThrow(), "locking_mode=EXCLUSIVE&busy_timeout=0")
                        .getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("BEGIN EXCLUSIVE");
            return false;
        } catch (SQLException e) {
            return (e.getErrorCode() & 0xFF) == SQLITE_BUSY;
        }
    }

    public static DataSource sqlite(Path file, String options) {
        return new DriverManagerDataSource(SQLITE + file.toUri() + "?" + options);
    }

    public static Path beside(Path file, String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }

    private DataSource postgres() {
        HikariConfig pool = new HikariConfig();
        pool.setJdbcUrl(url());
        settings.bind("spring.datasource.username", String.class).ifBound(pool::setUsername);
        settings.bind("spring.datasource.password", String.class).ifBound(pool::setPassword);
        settings.bind("spring.datasource.hikari", Bindable.ofInstance(pool));
        DriverManagerDataSource source =
                new DriverManagerDataSource(pool.getJdbcUrl(), pool.getUsername(), pool.getPassword());
        source.setConnectionProperties(pool.getDataSourceProperties());
        source.setSchema(pool.getSchema());
        return source;
    }

    private String url() {
        return text("spring.datasource.url", "");
    }

    private String text(String name, String otherwise) {
        return settings.bind(name, String.class).orElseGet(() -> otherwise);
    }

    private static Path real(Path file) {
        try {
            return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
