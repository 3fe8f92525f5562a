package org.ciconia.devkit.bench;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ciconia.command.ClassSharing;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.node.AdminClient;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.saml.metadata.Endpoints;
import org.yaml.snakeyaml.Yaml;

/** One node as {@code init --web-tier} makes it and {@code serve} runs it, with the counterparts as its only parties. */
public final class LoneNode extends Broker {
    private static final String URL = "https://node.invalid";

    private final NodeFolder node;
    private final int port;
    private final List<String> jvmOptions;

    /** @param settings in place of the defaults */
    public LoneNode(Path folder, Counterparts others, Map<String, Object> settings, List<String> jvmOptions)
            throws IOException {
        super(folder);
        this.node = new NodeFolder(folder);
        this.port = freePort();
        this.jvmOptions = jvmOptions;
        node.create(
                Counterparts.COUNTRY, URI.create(URL), port, true, others.kind().maker());
        Files.writeString(folder.resolve("sp.xml"), others.spMetadata());
        Files.writeString(folder.resolve("idp.xml"), others.idpMetadata());
        Files.writeString(folder.resolve("client.json"), PlayedClient.REGISTRATION);
        Map<String, Object> all = new TreeMap<>(settings);
        all.putAll(Map.of("ciconia.listen.addresses", "127.0.0.1", "ciconia.listen.admin-addresses", "127.0.0.1"));
        List<Map<String, String>> parties = new ArrayList<>(List.of(
                Map.of("name", "sp", "kind", "sp", "metadata", "sp.xml"),
                Map.of("name", "idp", "kind", "idp", "metadata", "idp.xml")));
        // The client takes RS256, which a node on curves alone cannot sign.
        if (others.kind() == KeyKind.TWINNED) {
            parties.add(Map.of("name", "client", "kind", "sp", "profile", "oidc", "metadata", "client.json"));
        }
        all.put("ciconia.parties", parties);
        Files.writeString(node.settings(), "---\n" + new Yaml().dump(all), StandardOpenOption.APPEND);
    }

    @Override
    List<String> command() throws IOException {
        ServerProgram program = ServerProgram.shared("peps-proxy", folder());
        return node.command(program, new ClassSharing(program).with(jvmOptions), List.of());
    }

    @Override
    public String local(String url) {
        return url.startsWith(URL) ? "http://127.0.0.1:" + port + url.substring(URL.length()) : url;
    }

    @Override
    String idpMetadataUrl() {
        return URL + Endpoints.IDP_METADATA;
    }

    @Override
    String spMetadataUrl() {
        return URL + Endpoints.SP_METADATA;
    }

    @Override
    String issuer() {
        return URL;
    }

    public AdminClient admin() {
        return new AdminClient(
                "http://127.0.0.1:" + (port + 1), SecretFiles.read(folder().resolve("admin.token")), List.of());
    }
}
