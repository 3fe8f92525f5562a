package org.ciconia.node.audit;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Objects;
import org.ciconia.web.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The audit trail's settings.
 *
 * @param secret a file shared by all instances, and kept from whoever runs the database
 * @param instance names this instance's chain; absent for its host name and port
 */
@ConfigurationProperties("ciconia.audit")
public record AuditSettings(
        @DefaultValue("keys/audit.secret") File secret,
        @DefaultValue("730d") Duration retention,
        @Nullable String instance) {
    public AuditSettings {
        Settings.check(retention.toSeconds() > 0, "ciconia.audit.retention needs a unit, as in 730d");
    }

    String instanceOn(int port) {
        return Objects.requireNonNullElseGet(
                instance, () -> ManagementFactory.getRuntimeMXBean().getName().replaceFirst(".*@", "") + ":" + port);
    }
}
