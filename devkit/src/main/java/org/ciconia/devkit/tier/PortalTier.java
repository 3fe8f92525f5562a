package org.ciconia.devkit.tier;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.Resources;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.bench.KeyKind;
import org.ciconia.devkit.bench.PlayedIdp;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Country;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.publish.MetadataWriter;

/** The portal as its systemd unit runs it. Its node is played, with a P-256 key. */
public record PortalTier(PlayedIdp node) {
    public static final String NAME = "portal";

    public static PortalTier start(Tier tier, Clock clock) throws IOException {
        Path folder = tier.root();
        new NodeFolder(folder).createTls(tier.url(), tier.hasApache());
        Credential key = new KeyMaker(clock).forMessages(NAME);
        key.write(folder.resolve("signing.pem"));
        KeyRing nodeKeys = Counterparts.withNewKeys(KeyKind.CURVE).idp();
        Files.write(
                folder.resolve("node.xml"),
                new MetadataWriter(Counterparts.IDP, nodeKeys, clock).nodeAsIdp(NodeTier.factsOf(new Country("DE"))));
        Map<String, Object> values = Map.of(
                "URL", tier.url(),
                "PORT", tier.serverPort(),
                "ADMIN_PORT", tier.serverPort() + 1,
                "FRONT", NodeFolder.front(tier.hasApache()));
        Files.writeString(folder.resolve("settings.yml"), Resources.filled(PortalTier.class, "portal.yml", values));
        tier.start(
                NAME,
                ServerProgram.shared("sp-portal", folder)
                        .command(List.of("-Xmx256m"), List.of("--spring.config.name=settings")));

        byte[] published = new MetadataWriter(
                        new Endpoints(tier.url().toString()), new KeyRing(List.of(key), List.of()), clock)
                .sp();
        SamlParty portal =
                Counterparts.party(published, Map.of("name", NAME, "kind", "sp", "profile", "stork", "country", "DE"));
        return new PortalTier(new PlayedIdp(Counterparts.IDP, nodeKeys, portal, clock));
    }
}
