package org.ciconia.devkit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.ciconia.command.node.AuthorityFiles;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.party.Policy;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;

/** Makes the keys that are missing, and writes the metadata by which the demo's servers trust each other. */
public record DemoKeys(DataFolder data, Layout layout, Clock clock) {
    static final List<String> MOCK_IDPS = List.of("de", "es", "el", "es2");

    private static final Map<String, Server> NODES =
            Map.of("DE", Server.NODE_DE, "ES", Server.NODE_ES, "EL", Server.NODE_EL);

    public void prepare() {
        List<Runnable> jobs = new ArrayList<>(List.of(this::portal));
        NODES.forEach((country, node) -> jobs.add(() -> node(node, new Country(country))));
        MOCK_IDPS.forEach(name -> jobs.add(() -> mock(name)));
        jobs.parallelStream().forEach(Runnable::run);
        if (layout.wallet()) {
            new DemoWallet(data, layout).certifyNode(clock);
        }
        SecretFiles.createIfAbsent(data.adminToken());
        SecretFiles.createIfAbsent(data.adminToken().resolveSibling("metrics.token"));
        if (layout.apache()) {
            SecretFiles.createIfAbsent(data.webTierSecret());
        }
        if (layout.https()) {
            tls();
        }
    }

    private void portal() {
        KeyRing keys = new KeyRing(List.of(key(Server.PORTAL, "signing-1", new KeyMaker(clock)::onCurve)), List.of());
        publish("portal-sp", writer(layout.url(Server.PORTAL), keys).sp());
    }

    private void node(Server node, Country country) {
        Credential authority = authority(node);
        SecretFiles.write(
                data.root().resolve("metadata/" + node.id() + "-anchor.pem"),
                Certificates.pem(authority.certificate()));
        KeyRing keys = NodeFolder.firstKeys(
                data.keys(node),
                "Ciconia demo " + node.id(),
                name -> new KeyMaker(clock).forMetadata(name, authority),
                new KeyMaker(clock)::twinned);
        NodeFacts facts =
                new NodeFacts(country, Policy.upTo(Level.HIGH).levelUris().toList(), null);
        publish(node.id() + "-sp", writer(layout.url(node), keys).nodeAsSp(facts));
        publish(node.id() + "-idp", writer(layout.url(node), keys).nodeAsIdp(facts));
    }

    /** The demo's authority vouches for no real country, so its key may stay with the node's own keys. */
    private Credential authority(Server node) {
        try {
            AuthorityFiles.keepOutOfGit(data.keys(node).authority());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return key(node, "authority", new KeyMaker(clock)::authority);
    }

    private void mock(String name) {
        KeyRing keys = new KeyRing(
                List.of(key(Server.IDP_MOCK, name + "-signing-1", new KeyMaker(clock)::onCurve)), List.of());
        publish(
                "mock-" + name + "-idp",
                writer(layout.url(Server.IDP_MOCK) + "/" + name, keys).testIdp());
    }

    /** The certificate is kept while it is valid for the same hosts, so that a browser need accept it only once. */
    private void tls() {
        Set<String> hosts = new TreeSet<>(layout.addresses());
        Arrays.stream(Server.values())
                .forEach(server -> hosts.add(layout.hostOf(server).replaceAll("[\\[\\]]", "")));
        String name = "Ciconia demo " + Crypto.sha256Hex(hosts.toString()).substring(0, 8);
        Optional<X509Certificate> kept = Optional.of(data.tlsKey())
                .filter(Files::exists)
                .map(file -> Credential.read(file).certificate())
                .filter(certificate ->
                        certificate.getSubjectX500Principal().getName().equals("CN=" + name))
                .filter(certificate -> certificate.getNotAfter().toInstant().isAfter(clock.instant()));
        if (kept.isEmpty()) {
            Credential made = new KeyMaker(clock).forTls(name, hosts);
            SecretFiles.write(data.tlsCertificate(), Certificates.pem(made.certificate()));
            made.write(data.tlsKey());
        }
    }

    private Credential key(Server server, String name, Function<String, Credential> maker) {
        Path file = data.of(server).resolve("keys/" + name + ".pem");
        if (Files.notExists(file)) {
            maker.apply("Ciconia demo " + server.id() + " " + name).write(file);
        }
        return Credential.read(file);
    }

    private MetadataWriter writer(String url, KeyRing keys) {
        return new MetadataWriter(new Endpoints(url), keys, clock);
    }

    private void publish(String name, byte[] metadata) {
        SecretFiles.write(data.root().resolve("metadata/" + name + ".xml"), new String(metadata, UTF_8));
    }
}
