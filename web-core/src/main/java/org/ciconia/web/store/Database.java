package org.ciconia.web.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.File;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The embedded database, unless Spring's own settings name another. */
@Configuration(proxyBeanMethods = false)
class Database {
    static final int BUSY_MILLIS = 5000;

    static final class Embedded implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            String url = context.getEnvironment().getProperty("spring.datasource.url", "");
            Settings.check(url.isEmpty() || url.startsWith("jdbc:"), "spring.datasource.url must begin with jdbc:");
            return url.isEmpty();
        }
    }

    @Bean
    @Conditional(Embedded.class)
    HikariDataSource dataSource(ServerSettings server, ObjectProvider<DatabaseGuard> guard) {
        // Creating the guard first lets it refuse a lost file, before SQLite makes an empty one in its place.
        guard.getIfAvailable();
        File file = Settings.required(server.database(), "ciconia.database or spring.datasource.url");
        if (!file.exists()) {
            SecretFiles.write(file.toPath(), "");
        }
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:sqlite:" + file.getAbsolutePath());
        config.addDataSourceProperty("journal_mode", "WAL");
        // Both modes survive a killed process, but only FULL survives a power cut.
        config.addDataSourceProperty("synchronous", server.demo() ? "NORMAL" : "FULL");
        config.addDataSourceProperty("busy_timeout", String.valueOf(BUSY_MILLIS));
        // Otherwise the driver follows each insert with a query.
        config.addDataSourceProperty("jdbc.get_generated_keys", "false");
        // Deleted rows are overwritten, so that a finished login's sealing key is really gone.
        config.addDataSourceProperty("secure_delete", "true");
        // SQLite has one writer. Queueing for the connection is quicker than its sleep-and-retry.
        config.setMaximumPoolSize(1);
        return new HikariDataSource(config);
    }

    /** A demo database trusts test keys, so it must never be promoted, nor a real one opened as a demo. */
    @Bean
    FlywayMigrationStrategy migrateAndCheckMode(
            DataSource dataSource, ServerSettings server, ObjectProvider<DatabaseGuard> guard) {
        return flyway -> {
            guard.ifAvailable(found -> found.beforeMigrating(flyway));
            flyway.migrate();
            JdbcClient db = JdbcClient.create(dataSource);
            db.sql("INSERT INTO deployment (id, demo) VALUES (1, ?) ON CONFLICT DO NOTHING")
                    .param(server.demo())
                    .update();
            boolean demo =
                    db.sql("SELECT demo FROM deployment").query(Boolean.class).single();
            Settings.check(
                    demo == server.demo(),
                    "The database was made with ciconia.demo " + demo
                            + " and cannot be used otherwise. Name a new database");
            guard.ifAvailable(DatabaseGuard::afterMigrating);
        };
    }
}
