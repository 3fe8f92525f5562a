package org.ciconia.system.trust;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.RealNode;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** A running node follows other countries' authorities, which OpenSSL plays. */
@Order(9) // Were it to outlast RestartIT, the shared demo would have to start once more.
class TrustIT {
    private static final Credential MESSAGES = new KeyMaker(Clock.systemUTC()).onCurve("messages");
    private static RealNode node;

    @BeforeAll
    static void start() throws IOException {
        Prerequisites.tool("openssl");
        node = new RealNode(
                false,
                Map.of("ciconia.fetch.allow", "127.0.0.1", "ciconia.fetch.refresh", "2s"),
                "-XX:TieredStopAtLevel=1");
    }

    @AfterAll
    static void stop() throws IOException {
        if (node != null) {
            node.close();
        }
    }

    @Test
    void aBrainpoolSignerStopsWhenItsListRevokesItAndANewOneBringsThePeerBack() throws IOException {
        try (OpenSslAuthority france = trusted("FR", OpenSslAuthority.BRAINPOOL)) {
            add("FR", metadata(france, "FR", france.issue("signer", "listed", OpenSslAuthority.BRAINPOOL)))
                    .succeeded();
            awaitTrusted("fr", 1);

            france.revoke("signer");
            awaitTrusted("fr", 0);
            assertThat(Files.readString(node.server().log())).containsPattern("party fr is refused.*CN=signer");
            assertThat(node.ciconia("peer", "check", "fr", "--offline").out()).contains("CN=signer, which is");

            Path renewed = metadata(france, "FR", france.issue("next", "listed", OpenSslAuthority.BRAINPOOL));
            node.ciconia("peer", "update", "fr", renewed.toString()).succeeded();
            awaitTrusted("fr", 1);
        }
    }

    @Test
    void aSignerThatNamesOnlyAResponderIsAskedAboutThere() throws IOException {
        try (OpenSslAuthority italy = trusted("IT", OpenSslAuthority.BRAINPOOL)) {
            add("IT", metadata(italy, "IT", italy.issue("signer", "asked", OpenSslAuthority.NIST)))
                    .succeeded();
            awaitTrusted("it", 1);

            italy.revoke("signer");
            awaitTrusted("it", 0);
        }
    }

    @Test
    void pkcs1CertificatesAreAdmittedOnlyByName() throws IOException {
        try (OpenSslAuthority sweden = trusted("SE", OpenSslAuthority.RSA)) {
            Path metadata = metadata(sweden, "SE", sweden.issue("signer", "listed", OpenSslAuthority.NIST));
            Run refused = add("SE", metadata);
            assertThat(refused.out() + refused.err()).contains("SHA256withRSA", "allow-pkcs1-certificates");

            add("SE", metadata, "--allow-pkcs1-certificates").succeeded();
            awaitTrusted("se", 1);
        }
    }

    @Test
    @UsesSharedDemo
    void unsignedMetadataIsAdmittedOnlyByNameAndOnlyFromAFile() throws IOException {
        try (OpenSslAuthority austria = new OpenSslAuthority(OpenSslAuthority.NIST)) {
            Path file = metadata(austria, "AT", MESSAGES);
            Files.writeString(
                    file,
                    Files.readString(file)
                            .replaceFirst("(?s)<ds:Signature[ >].*</ds:Signature>", "")
                            .replaceFirst(" validUntil=\"[^\"]*\"", ""));
            Run refused = add("AT", file);
            assertThat(refused.out() + refused.err()).contains("allow-unsigned-metadata");
            // Only the demo takes metadata over plain http, as any node does over https.
            Run fetched = Demo.shared()
                    .ciconia(
                            adding("AT", austria.url() + "/metadata.xml", "--allow-unsigned-metadata", "--node", "DE"));
            assertThat(fetched.out() + fetched.err()).contains("unsigned metadata from a URL");

            add("AT", file, "--allow-unsigned-metadata").succeeded();
            awaitTrusted("at", 1);
        }
    }

    @Test
    void aStartWithoutTheAnchorAndTheListDisablesNothing() throws IOException {
        try (OpenSslAuthority portugal = trusted("PT", OpenSslAuthority.NIST)) {
            add("PT", metadata(portugal, "PT", portugal.issue("signer", "listed", OpenSslAuthority.NIST)))
                    .succeeded();
            portugal.goDown();
            Await.until("the failure shows", () -> node.metric("ciconia_trust_sources_failing{party=\"pt\"") == 1);
            Files.delete(node.file("trust/PT.pem"));
            awaitTrusted("pt", 0);

            node.restartWith();
            awaitTrusted("pt", 0);
            node.driver().login(1);
            Files.copy(portugal.file("root.pem"), node.file("trust/PT.pem"));

            awaitTrusted("pt", 1);
            assertThat(node.metric("ciconia_trust_expiry_timestamp_seconds{party=\"pt\""))
                    .isPositive();
            assertThat(node.sql("SELECT action FROM party_changes WHERE name = 'pt'"))
                    .containsExactly("add");
        }
    }

    private static OpenSslAuthority trusted(String country, String keyType) throws IOException {
        OpenSslAuthority authority = new OpenSslAuthority(keyType);
        Files.copy(authority.file("root.pem"), node.file("trust/" + country + ".pem"));
        return authority;
    }

    private static Path metadata(OpenSslAuthority at, String country, Credential signer) throws IOException {
        byte[] document = new MetadataWriter(
                        new Endpoints("https://" + country + ".invalid"),
                        new KeyRing(List.of(MESSAGES), List.of(MESSAGES), signer),
                        Clock.systemUTC())
                .nodeAsIdp(new NodeFacts(new Country(country), List.of(Level.HIGH.uri()), null));
        return Files.writeString(at.file("metadata.xml"), new String(document, UTF_8));
    }

    private static Run add(String country, Path file, String... more) {
        return node.ciconia(adding(country, file.toString(), more));
    }

    private static String[] adding(String country, String source, String... more) {
        String options = "--id %s --country %s --profile eidas --level high --enable"
                .formatted(country.toLowerCase(Locale.ROOT), country);
        return Stream.of(Stream.of("peer", "add", source), Stream.of(options.split(" ")), Stream.of(more))
                .flatMap(part -> part)
                .toArray(String[]::new);
    }

    private static void awaitTrusted(String party, int value) {
        String line = "ciconia_peer_trusted{party=\"" + party + "\"} " + value;
        Await.until(line, () -> node.metrics().contains(line));
    }
}
