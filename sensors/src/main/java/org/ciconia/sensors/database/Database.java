package org.ciconia.sensors.database;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.util.Map;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.sensors.settings.SensorSettings;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.flyway.autoconfigure.FlywayConfigurationCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.support.JdbcUtils;
import org.springframework.jdbc.support.MetaDataAccessException;

/** The embedded database, unless Spring's own settings name another, and the migrations of either. */
@Configuration(proxyBeanMethods = false)
public class Database {
    /** Opens an SQLite file, which is made if absent. Only its owner may read it, since it holds the devices' keys. */
    public static HikariDataSource sqlite(Path file) {
        if (!Files.exists(file)) {
            SecretFiles.write(file, "");
        }
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl("jdbc:sqlite:" + file.toAbsolutePath());
        config.addDataSourceProperty("journal_mode", "WAL");
        // A device forgets what we have acknowledged, so that must survive a power cut.
        config.addDataSourceProperty("synchronous", "FULL");
        config.addDataSourceProperty("busy_timeout", "10000");
        config.addDataSourceProperty("foreign_keys", "true");
        // A transaction that first reads and then writes would fail at once, without waiting for another writer.
        config.addDataSourceProperty("transaction_mode", "IMMEDIATE");
        config.addDataSourceProperty("jdbc.get_generated_keys", "false");
        config.setMaximumPoolSize(4);
        return new HikariDataSource(config);
    }

    public static boolean isSqlite(DataSource database) {
        try {
            return "SQLite"
                    .equals(JdbcUtils.extractDatabaseMetaData(database, DatabaseMetaData::getDatabaseProductName));
        } catch (MetaDataAccessException e) {
            throw new IllegalStateException("The database cannot be reached", e);
        }
    }

    private static FluentConfiguration withOurMigrations(FluentConfiguration flyway) {
        boolean sqlite = isSqlite(flyway.getDataSource());
        return flyway.locations("classpath:db/sensors")
                .placeholders(Map.of("sqlite_only", sqlite ? "" : "--", "postgresql_only", sqlite ? "--" : ""));
    }

    @Bean
    @ConditionalOnExpression("environment.getProperty('spring.datasource.url', '').isEmpty()")
    HikariDataSource dataSource(SensorSettings settings) {
        return sqlite(settings.database().toPath());
    }

    @Bean
    public FlywayConfigurationCustomizer migrations() {
        return Database::withOurMigrations;
    }
}
