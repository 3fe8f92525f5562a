package org.ciconia.cli.sensors;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ciconia.command.Context;
import org.ciconia.command.node.AdminClient;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.model.WebUrls;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that say which sensors server is meant. */
final class SensorsServer {
    static final String DEVICES = "/admin/devices";

    @Option(
            names = "--admin-url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "The sensors server. The default is the one of the data folder.")
    private @Nullable String url;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Its admin token. For this machine, the default is the one in the data folder.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--ca",
            paramLabel = "PEM",
            scope = ScopeType.INHERIT,
            description = "Further certificate authorities to trust.")
    private @Nullable Path ca;

    /** Separators are dropped here, so that none can be taken for a step in the path. */
    static String device(String mac, Context context) {
        String digits = mac.strip().replaceAll("[:.-]", "");
        if (!digits.matches("\\p{XDigit}+")) {
            throw context.wrongUsage("a mac is hexadecimal digits, such as 00:12:4b:00:01:02:03:04 or 123.");
        }
        return DEVICES + "/" + digits;
    }

    AdminClient admin(Context context) {
        SensorsFolder folder = SensorsFolder.of(context);
        String base = Optional.ofNullable(url)
                .or(folder::url)
                .orElseThrow(
                        () -> new CommandFailure(
                                context.data()
                                        + " has no running sensors server. Start one with 'ciconia sensors serve' or 'ciconia up --with sensors', or give --admin-url."));
        URI parsed = WebUrls.parse(base)
                .orElseThrow(() -> context.wrongUsage("--admin-url must begin with http:// or https://."));
        if (url == null && !Browser.isLoopback(parsed.getHost())) {
            throw new CommandFailure(
                    "The server listens at " + base
                            + ", and not on loopback. Add ::1 to sensors.addresses, or give the --admin-url of its https proxy.");
        }
        if (!Browser.isLoopback(parsed.getHost())
                && (tokenFile == null || !parsed.getScheme().equals("https"))) {
            throw context.wrongUsage("--admin-url needs https:// and --token-file for another machine.");
        }
        return new AdminClient(
                base.replaceFirst("/+$", ""),
                SecretFiles.read(tokenFile == null ? folder.adminToken() : tokenFile),
                ca == null ? List.of() : Pem.certificates(ca));
    }
}
