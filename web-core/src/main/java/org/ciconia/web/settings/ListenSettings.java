package org.ciconia.web.settings;

import java.io.File;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where a server listens.
 *
 * @param tls a PEM file with a key and its certificate chain; absent behind a web tier
 * @param adminToken a file, made at first start if absent
 * @param webTierSecret a file with the secret by which the web tier is known; absent if there is none
 */
@ConfigurationProperties("ciconia.listen")
public record ListenSettings(
        @DefaultValue({"::1", "127.0.0.1"}) List<InetAddress> addresses,
        int port,
        @DefaultValue({"::1", "127.0.0.1"}) List<InetAddress> adminAddresses,
        int adminPort,
        @DefaultValue("admin.token") File adminToken,
        @Nullable File tls,
        @Nullable File adminTls,
        @Nullable File webTierSecret) {
    public ListenSettings {
        Settings.check(
                port > 0 && adminPort > 0 && port != adminPort,
                "ciconia.listen needs a port and a different admin-port");
        Settings.check(!addresses.isEmpty(), "ciconia.listen.addresses must name at least one address");
    }
}
