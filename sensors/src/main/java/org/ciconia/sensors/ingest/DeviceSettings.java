package org.ciconia.sensors.ingest;

import java.io.File;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import org.ciconia.sensors.settings.SensorSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings of the devices' side.
 *
 * @param adminToken a file with the operator's token, made at first start; absent for admin.token beside the read token
 */
@ConfigurationProperties("sensors")
public record DeviceSettings(
        @Nullable File adminToken, @DefaultValue Coap coap) {
    Path adminTokenFile(SensorSettings server) {
        return adminToken == null ? server.readToken().toPath().resolveSibling("admin.token") : adminToken.toPath();
    }

    /**
     * @param addresses absent for those of HTTP
     * @param port for DTLS over UDP; absent for the same number as that of HTTP
     */
    public record Coap(
            @Nullable List<InetAddress> addresses, @Nullable Integer port) {}
}
