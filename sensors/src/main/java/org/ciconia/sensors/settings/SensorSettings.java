package org.ciconia.sensors.settings;

import java.io.File;
import java.net.InetAddress;
import java.time.ZoneId;
import java.util.List;
import org.ciconia.identity.problem.InvalidInput;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The server's own settings.
 *
 * @param port for HTTP
 * @param database an SQLite file, unless {@code spring.datasource.url} names another database
 * @param timeZone where days begin and end in answers; readings are stored in UTC, so it may change at any time
 * @param readToken a file with the token by which programs read, made at first start
 */
@ConfigurationProperties("sensors")
public record SensorSettings(
        @DefaultValue({"::1", "127.0.0.1"}) List<InetAddress> addresses,
        @DefaultValue("9100") int port,
        @DefaultValue("sensors.db") File database,
        @DefaultValue("Europe/Athens") ZoneId timeZone,
        @DefaultValue("read.token") File readToken) {
    public SensorSettings {
        if (addresses.isEmpty()) {
            throw new InvalidInput("sensors.addresses must name at least one address");
        }
    }
}
