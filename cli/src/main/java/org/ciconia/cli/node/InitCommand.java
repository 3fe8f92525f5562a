package org.ciconia.cli.node;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.ciconia.command.Subcommand;
import org.ciconia.command.node.AuthorityFiles;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.demo.DataFolder;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.keys.Authority;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.WebUrls;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description = "Makes the settings and keys of one real node, with no mocks, in the data folder.")
public final class InitCommand extends Subcommand implements Callable<Integer> {
    @Option(names = "--country", required = true, paramLabel = "CC", description = "The country that it speaks for.")
    private String country;

    @Option(
            names = "--url",
            required = true,
            description = "Where browsers reach it. Other parties register this, so it is hard to change.")
    private String url;

    @Option(
            names = "--port",
            description = "Where it listens, with its admin port one above. The default is the URL's, or 8412.")
    private @Nullable Integer port;

    @Option(names = "--web-tier", description = "Apache stands in front and ends TLS.")
    private boolean webTier;

    @Option(
            names = "--authority",
            paramLabel = "FILE",
            description = "A new file for the key of the country's authority, outside the data folder."
                    + " The default is in a folder beside it, whose name ends in -authority.")
    private @Nullable Path authority;

    @Mixin
    private CrlUrlOption list;

    @Override
    public Integer call() throws IOException {
        URI parsed = WebUrls.parse(url.strip().replaceFirst("/+$", ""))
                .filter(found -> found.getScheme().equals("https")
                        && found.getRawQuery() == null
                        && found.getRawFragment() == null)
                .orElseThrow(() -> context.wrongUsage("--url must be like https://node.example.org."));
        if (!Set.of(Locale.getISOCountries()).contains(Country.isoCode(country.toUpperCase(Locale.ROOT)))) {
            throw context.wrongUsage("--country must be a two-letter code such as ES, not '" + country + "'.");
        }
        int listening = Objects.requireNonNullElse(port, parsed.getPort() > 0 && !webTier ? parsed.getPort() : 8412);
        if (listening < 1 || listening > 65534) {
            throw context.wrongUsage("--port must be between 1 and 65534.");
        }
        NodeFolder folder = new NodeFolder(context.data());
        if (Files.exists(folder.settings())
                || Files.exists(folder.keys().folder())
                || Files.exists(DataFolder.of(context).of(Server.PORTAL))) {
            throw new CommandFailure(
                    folder.root() + " already holds a node or a demo. Name another folder with --data.");
        }
        Path authorityFile = folder.create(
                Country.of(country),
                parsed,
                new NodeFolder.OwnAuthority(authority, list.given().orElse(URI.create(parsed + Authority.LIST_PATH))),
                listening,
                webTier,
                new KeyMaker(Clock.systemUTC())::twinned);
        context.print("Wrote " + folder.settings() + ". Start the node with 'ciconia serve' and the same --data.");
        context.print("Back up " + folder.root() + " now: without its keys, every citizen gets another identifier.");
        context.print("The authority's key is in " + authorityFile + ". " + AuthorityFiles.takeItOffline());
        return 0;
    }
}
