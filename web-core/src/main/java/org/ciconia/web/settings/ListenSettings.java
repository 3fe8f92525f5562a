package org.ciconia.web.settings;

import java.io.File;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where a server listens.
 *
 * @param tls a PEM file with a key and its certificate chain; absent behind a web tier
 * @param adminToken a file, made at first start if absent
 * @param adminBehindTls the operator's word that something in front of the admin port provides TLS
 * @param metricsToken a file, made at first start; absent for {@code metrics.token} beside the admin token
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
        boolean adminBehindTls,
        @Nullable File metricsToken,
        @Nullable File webTierSecret) {
    public ListenSettings {
        Settings.check(
                port > 0 && adminPort > 0 && port != adminPort,
                "ciconia.listen needs a port and a different admin-port");
        Settings.check(!addresses.isEmpty(), "ciconia.listen.addresses must name at least one address");
        Settings.check(
                adminTls != null || adminBehindTls || adminAddresses.stream().allMatch(InetAddress::isLoopbackAddress),
                "ciconia.listen.admin-addresses leaves loopback, where the admin token would travel in clear. Set ciconia.listen.admin-tls, or admin-behind-tls if something in front provides TLS");
    }

    public Path metricsTokenFile() {
        return metricsToken == null ? adminToken.toPath().resolveSibling("metrics.token") : metricsToken.toPath();
    }
}
