package org.ciconia.devkit.tier;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.ciconia.command.ServerProgram;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.common.Resources;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.bench.KeyKind;
import org.ciconia.devkit.bench.PlayedIdp;
import org.ciconia.devkit.bench.PlayedService;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.identity.model.LoginRequest;
import org.ciconia.identity.party.Policy;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;

/**
 * A node as {@code init} makes it and {@code serve} runs it, on its longest path: an eIDAS peer asks, the citizen consents twice, and a
 * national IdP answers. The played parties have P-256 keys, which cost the generator little.
 */
public record NodeTier(PlayedService peer, PlayedIdp idp) {
    public static final String NAME = "node";

    private static final Country ABROAD = new Country("DE");
    private static final Endpoints PEER = new Endpoints("https://peer.invalid");

    public static NodeTier start(Tier tier, Clock clock) throws IOException {
        KeyMaker maker = new KeyMaker(clock);
        NodeFolder node = new NodeFolder(tier.root());
        node.create(Counterparts.COUNTRY, tier.url(), tier.serverPort(), tier.hasApache(), maker::twinned);

        Counterparts others = Counterparts.withNewKeys(KeyKind.CURVE);
        Credential authority = maker.authority("peer authority");
        KeyRing peerKeys = new KeyRing(
                others.sp().signing(), others.sp().encryption(), maker.forMetadata("peer metadata", authority));
        Files.writeString(node.root().resolve("peer.pem"), Certificates.pem(authority.certificate()));
        Files.write(
                node.root().resolve("peer.xml"), new MetadataWriter(PEER, peerKeys, clock).nodeAsSp(factsOf(ABROAD)));
        Files.writeString(node.root().resolve("idp.xml"), others.idpMetadata());
        Files.writeString(node.settings(), Resources.text(NodeTier.class, "node.yml"), StandardOpenOption.APPEND);
        tier.start(NAME, node.command(ServerProgram.shared("peps-proxy", node.root()), List.of(), List.of()));

        MetadataWriter published = new MetadataWriter(
                new Endpoints(tier.url().toString()), node.keys().ring(), clock);
        NodeFacts facts = factsOf(Counterparts.COUNTRY);
        LoginRequest request = new LoginRequest(
                new LoginRequest.Service(
                        "load", "Load test", ABROAD, LoginRequest.Sector.PUBLIC, "urn:ciconia:load-test"),
                Counterparts.NEED.requiringSubject(),
                Counterparts.COUNTRY);
        return new NodeTier(
                new PlayedService(
                        PEER,
                        peerKeys,
                        Counterparts.party(published.nodeAsIdp(facts), Map.of("name", NAME, "kind", "peer")),
                        request,
                        clock),
                new PlayedIdp(
                        Counterparts.IDP,
                        others.idp(),
                        Counterparts.party(published.nodeAsSp(facts), Map.of("name", NAME, "kind", "sp")),
                        clock));
    }

    static NodeFacts factsOf(Country country) {
        return new NodeFacts(country, Policy.upTo(Level.LOW).levelUris().toList(), null);
    }
}
