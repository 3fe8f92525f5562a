package org.ciconia.web.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import javax.sql.DataSource;
import org.ciconia.saml.crypto.SecretFiles;
import org.ciconia.web.settings.ServerSettings;
import org.ciconia.web.settings.Settings;
import org.springframework.boot.flyway.autoconfigure.FlywayMigrationStrategy;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The embedded database. */
@Configuration(proxyBeanMethods = false)
class Database {
    @Bean
    HikariDataSource dataSource(ServerSettings server) {
        if (!server.database().exists()) {
            SecretFiles.write(server.database().toPath(), "");
        }
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:sqlite:" + server.database().getAbsolutePath());
        config.addDataSourceProperty("journal_mode", "WAL");
        config.addDataSourceProperty("synchronous", "NORMAL");
        config.addDataSourceProperty("busy_timeout", "5000");
        // A deleted login takes its sealing key with it.
        config.addDataSourceProperty("secure_delete", "true");
        // SQLite has one writer. Queueing for the connection is quicker than its sleep-and-retry.
        config.setMaximumPoolSize(1);
        return new HikariDataSource(config);
    }

    /** A demo database trusts test keys, so it must never be promoted, nor a real one opened as a demo. */
    @Bean
    FlywayMigrationStrategy migrateAndCheckMode(DataSource dataSource, ServerSettings server) {
        return flyway -> {
            flyway.migrate();
            JdbcClient db = JdbcClient.create(dataSource);
            db.sql("INSERT INTO deployment (id, demo) VALUES (1, ?) ON CONFLICT DO NOTHING")
                    .param(server.demo())
                    .update();
            boolean demo =
                    db.sql("SELECT demo FROM deployment").query(Boolean.class).single();
            Settings.check(
                    demo == server.demo(),
                    server.database() + " was made with ciconia.demo " + demo
                            + " and cannot be used otherwise. Name a new database");
        };
    }
}
