package org.ciconia.cli.registry;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.ciconia.command.Context;
import org.ciconia.command.node.AdminClient;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.model.WebUrls;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options that say which server's admin port is meant. */
public final class ServerOptions {
    @Option(
            names = "--node",
            paramLabel = "CC",
            scope = CommandLine.ScopeType.INHERIT,
            description = "A server of the running demo: DE, ES, EL or mock.")
    private @Nullable String node;

    @Option(
            names = "--admin-url",
            paramLabel = "URL",
            scope = CommandLine.ScopeType.INHERIT,
            description = "The admin port of any other server.")
    private @Nullable String adminUrl;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Its admin token. For this machine, the default is admin.token in the data folder.")
    private @Nullable Path tokenFile;

    @Option(
            names = "--ca",
            paramLabel = "PEM",
            scope = CommandLine.ScopeType.INHERIT,
            description = "Further certificate authorities to trust.")
    private @Nullable Path ca;

    boolean isGiven() {
        return node != null || adminUrl != null;
    }

    public AdminClient admin(Context context) {
        if (!isGiven()) {
            adminUrl = new NodeFolder(context.data()).adminUrl().orElse(null);
        }
        if ((node == null) == (adminUrl == null)) {
            throw context.wrongUsage(
                    "say which server is meant, with --node, --admin-url, or the --data of 'ciconia init'.");
        }
        if (node != null
                && DataFolder.of(context).running().isEmpty()
                && new NodeFolder(context.data()).adminUrl().isPresent()) {
            throw context.wrongUsage(
                    "--node names a server of the demo, and this data folder holds a real node. Leave it out.");
        }
        return adminOr(Server.NODE_DE, context);
    }

    /** @param usual the demo's server that is meant if no option says otherwise */
    AdminClient adminOr(Server usual, Context context) {
        String url = adminUrl == null
                ? DataFolder.of(context)
                        .requireRunning()
                        .layout()
                        .adminUrl(node == null ? usual : server(node, context))
                : adminUrl.replaceFirst("/+$", "");
        URI parsed = WebUrls.parse(url)
                .orElseThrow(() -> context.wrongUsage("--admin-url must begin with http:// or https://."));
        if (tokenFile == null && !Browser.isLoopback(parsed.getHost())) {
            throw context.wrongUsage("--admin-url needs --token-file for another machine.");
        }
        if (tokenFile == null && Files.notExists(DataFolder.of(context).adminToken())) {
            throw context.wrongUsage("there is no " + DataFolder.of(context).adminToken()
                    + ". Name the server's admin token with --token-file.");
        }
        return new AdminClient(
                url,
                SecretFiles.read(Objects.requireNonNullElse(
                        tokenFile, DataFolder.of(context).adminToken())),
                authorities(context));
    }

    /** Returns the certificates of --ca, and the demo's own if it has one. */
    List<X509Certificate> authorities(Context context) {
        if (ca != null && Pem.certificates(ca).isEmpty()) {
            throw context.wrongUsage(ca + " holds no certificate.");
        }
        return Stream.concat(
                        Stream.ofNullable(ca),
                        Stream.of(DataFolder.of(context).tlsCertificate()).filter(Files::exists))
                .flatMap(file -> Pem.certificates(file).stream())
                .toList();
    }

    public static Server server(String name, Context context) {
        String lower = name.toLowerCase(Locale.ROOT).replace("gr", "el");
        return Stream.of(Server.values())
                .filter(server -> server != Server.PORTAL
                        && List.of(lower, "node-" + lower, "idp-" + lower).contains(server.id()))
                .findFirst()
                .orElseThrow(() -> context.wrongUsage("--node must be DE, ES, EL or mock, not '" + name + "'."));
    }
}
