package org.ciconia.devkit.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.command.Waiting;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Programs;
import org.ciconia.common.Resources;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.identity.crypto.SecretFiles;

/** The demo's web tier: the machine's Apache program, run from the data folder with the configuration in infra/. */
public record Apache(Path program, Path modules) {
    public static final String NAME = "apache";
    public static final String STATIC_PAGE = "/web-tier/index.html";

    private static final List<String> SHIPPED = List.of(
            "ciconia.conf",
            "pages/web-tier/index.html",
            "pages/web-tier/unavailable.html",
            "pages/web-tier/malformed.html",
            "pages/web-tier/page.css");

    /** @param instances the URLs of the servers behind it */
    public record Site(String name, List<String> addresses, int port, List<String> instances) {}

    public static Apache find() {
        return Stream.of("apache2", "httpd")
                .flatMap(Programs::find)
                .flatMap(program -> Stream.of(
                                "lib/apache2/modules", "lib64/httpd/modules", "lib/httpd/modules", "libexec/apache2")
                        .map(modules -> new Apache(
                                program, program.resolve("../../" + modules).normalize())))
                .filter(apache -> Files.exists(apache.modules().resolve("mod_mpm_event.so")))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        "Apache httpd is not installed. On Debian or Ubuntu: sudo apt-get install apache2-bin"));
    }

    /** Writes the configuration, and returns the command that runs it from {@code folder}. */
    public List<String> prepare(Path folder, DataFolder data, String homeUrl, List<Site> sites) throws IOException {
        for (String name : SHIPPED) {
            SecretFiles.write(folder.resolve(name), Resources.text(Apache.class, "apache/" + name));
        }
        SecretFiles.write(folder.resolve("server.pem"), Files.readString(data.tlsKey()));
        SecretFiles.write(
                folder.resolve("httpd.conf"), configuration(SecretFiles.read(data.webTierSecret()), homeUrl, sites));

        // Apache signals its whole process group when it stops, so either way it gets a session of its own.
        if (!Programs.isRoot()) {
            return List.of(program.toString(), "-d", folder.toString(), "-f", "httpd.conf", "-DNO_DETACH");
        }
        Programs.giveToNobody(folder);
        // That user may not be allowed into the folders above, so Apache reaches its own as the working directory.
        return Programs.command(
                "setsid", Programs.AS_NOBODY, program, "-d", "/proc/self/cwd", "-f", "httpd.conf", "-DFOREGROUND");
    }

    /** Apache learns that a server is ready only by its next probe, which may be half a second away. */
    static void awaitRoutes(List<DemoProcess> started, DataFolder data, Layout layout) {
        try (Browser browser = new Browser(data.tlsCertificate())) {
            for (Server server : Server.values()) {
                String url = layout.url(server);
                boolean fresh =
                        started.stream().anyMatch(process -> process.name().startsWith(server.id()));
                if (fresh && !Waiting.until(() -> browser.reaches(url + "/assets/icon.svg"), Duration.ofMinutes(1))) {
                    throw new CommandFailure("Apache does not reach " + server.id() + ". See "
                            + data.root().resolve(NAME + "/error.log"));
                }
            }
        }
    }

    static List<Site> sitesOf(Layout layout) {
        return Stream.of(Server.values())
                .map(server -> new Site(
                        server.id(),
                        layout.addresses(),
                        layout.port(server),
                        layout.instancesOf(server).stream()
                                .map(instance -> layout.localUrl(layout.listeningPort(instance)))
                                .toList()))
                .toList();
    }

    private String configuration(String secret, String homeUrl, List<Site> sites) {
        List<String> lines = new ArrayList<>(List.of(
                "# Written anew by every start.",
                "Define MODULES \"" + modules + "\"",
                "Define TLS_PEM server.pem",
                "Define WEB_TIER_SECRET " + secret,
                "Define HOME_URL " + homeUrl,
                "Include ciconia.conf",
                "ServerName localhost"));
        for (Site site : sites) {
            site.addresses()
                    .forEach(address -> lines.add("Listen " + Layout.inUrl(address) + ":" + site.port() + " https"));
            site.instances().forEach(url -> lines.add("Use CiconiaInstance " + site.name() + " " + url));
            // The port alone selects the site. Apache still needs a name for it, which must not be an IP address.
            String macro = site.name().equals(Server.PORTAL.id()) ? "CiconiaPortal" : "CiconiaServer";
            lines.add("Use " + macro + " " + site.name() + ".localhost " + site.port() + " " + site.name());
        }
        return String.join("\n", lines) + "\n";
    }
}
