package org.ciconia.command.node;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ciconia.command.ServerProgram;
import org.ciconia.common.Programs;
import org.ciconia.common.Resources;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.keys.Authority;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.WebUrls;
import org.jspecify.annotations.Nullable;

/** The folder of one real node: its settings, keys and secrets. */
public record NodeFolder(Path root) {

    public Path settings() {
        return root.resolve("settings.yml");
    }

    public KeyFolder keys() {
        return new KeyFolder(root.resolve("keys"));
    }

    /** Partners are given this certificate, by which they trust our metadata. */
    public Path anchor() {
        return root.resolve("anchor.pem");
    }

    /** Creates those of a node's keys and secrets that are missing, and returns all its keys. */
    public static KeyRing firstKeys(
            KeyFolder folder, String owner, Function<String, Credential> signer, Function<String, Credential> maker) {
        folder.addFirst(Purpose.SIGNING, name -> maker.apply(owner + " " + name));
        folder.addFirst(Purpose.ENCRYPTION, name -> maker.apply(owner + " " + name));
        folder.addFirst(Purpose.METADATA, name -> signer.apply(owner + " " + name));
        SecretFiles.createIfAbsent(folder.folder().resolve("identifier.secret"));
        SecretFiles.createIfAbsent(folder.folder().resolve("audit.secret"));
        return folder.ring();
    }

    public void create(Country country, URI url, int port, boolean webTier, Function<String, Credential> maker)
            throws IOException {
        create(country, url, new OwnAuthority(null, URI.create(url + Authority.LIST_PATH)), port, webTier, maker);
    }

    /**
     * @param keyFile absent for the usual place, beside this folder
     * @param list where partners find the authority's revocation list
     */
    public record OwnAuthority(@Nullable Path keyFile, URI list) {}

    /** Returns where the authority's key is. */
    public Path create(
            Country country, URI url, OwnAuthority own, int port, boolean webTier, Function<String, Credential> maker)
            throws IOException {
        KeyMaker keys = new KeyMaker(Clock.systemUTC());
        String owner = "Ciconia node " + country;
        Credential authority = keys.authority(owner + " authority");
        Path authorityFile = new AuthorityFiles(this).store(authority, own.keyFile());
        KeyRing ring = firstKeys(
                keys(),
                owner,
                name -> new Authority(authority, keys(), keys.clock()).newSigner(name, own.list()),
                maker);
        Files.writeString(anchor(), Certificates.pem(authority.certificate()));
        Files.writeString(
                root.resolve("metadata-signer.pem"),
                Certificates.pem(ring.metadataSigner().credential().certificate()));
        Files.createDirectories(root.resolve("trust"));
        SecretFiles.createIfAbsent(root.resolve("admin.token"));
        SecretFiles.createIfAbsent(root.resolve("metrics.token"));
        createTls(url, webTier);
        // The settings are written last, because their presence says that the folder is complete.
        Map<String, Object> values = Map.of(
                "LOWER",
                country.code().toLowerCase(Locale.ROOT),
                "NAME",
                country.nameIn(Locale.ENGLISH),
                "COUNTRY",
                country,
                "URL",
                url,
                "PORT",
                port,
                "ADMIN_PORT",
                port + 1,
                "FRONT",
                front(webTier));
        SecretFiles.write(settings(), Resources.filled(NodeFolder.class, "settings.yml", values));
        return authorityFile;
    }

    /** Writes a key for TLS with a certificate of its own, and the secret by which the server knows its web tier. */
    public void createTls(URI url, boolean webTier) throws IOException {
        Credential tls = new KeyMaker(Clock.systemUTC())
                .forTls(url.getHost(), List.of(url.getHost().replaceAll("[\\[\\]]", "")));
        tls.write(root.resolve("tls/server.pem"));
        Files.writeString(root.resolve("tls/certificate.pem"), Certificates.pem(tls.certificate()));
        if (webTier) {
            SecretFiles.createIfAbsent(root.resolve("tls/web-tier.secret"));
            SecretFiles.write(
                    root.resolve("tls/secret.conf"),
                    "Define WEB_TIER_SECRET " + SecretFiles.read(root.resolve("tls/web-tier.secret")) + "\n");
        }
    }

    /** The setting under {@code listen} that uses those files. */
    public static String front(boolean webTier) {
        return webTier ? "web-tier-secret: tls/web-tier.secret" : "tls: tls/server.pem";
    }

    /** Empty if this is not a node's folder, or if the setting holds a placeholder that only the server resolves. */
    public Optional<String> publicUrl() {
        return Optional.of(settings())
                .filter(Files::exists)
                .flatMap(file -> SettingsFile.read(file).value("ciconia.public-url"))
                .filter(url -> WebUrls.parse(url).isPresent())
                .map(url -> url.replaceFirst("/+$", ""));
    }

    /** Empty if this is not a node's folder, or if the port is a placeholder that only the server resolves. */
    public Optional<String> adminUrl() {
        if (!Files.exists(settings())) {
            return Optional.empty();
        }
        SettingsFile file = SettingsFile.read(settings());
        String scheme = file.value("ciconia.listen.admin-tls").isPresent() ? "https" : "http";
        return file.value("ciconia.listen.admin-port")
                .filter(port -> port.matches("\\d+"))
                .map(port -> scheme + "://localhost:" + port);
    }

    /** Readies this folder to be run from, and returns what to run in it. Later JVM options win over ours. */
    public List<String> command(ServerProgram program, List<String> jvmOptions, List<String> arguments) {
        new AuthorityFiles(this).moveOutOfTheNode().ifPresent(System.err::println);
        boolean serial = ServerProgram.coresAreFew()
                && jvmOptions.stream().noneMatch(option -> option.matches("-XX:\\+Use\\w+GC"));
        return program.command(
                Programs.command(
                        "-Xms64m",
                        "-Xmx256m",
                        ServerProgram.largePages(),
                        ServerProgram.shorterWarmUp(),
                        serial ? "-XX:+UseSerialGC" : List.of(),
                        jvmOptions),
                Programs.command("--spring.config.name=settings", arguments));
    }
}
