package org.ciconia.portal.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.trust.MetadataLoader;
import org.ciconia.saml.trust.PartyTrust;
import org.ciconia.testkit.HandmadeStorkNode;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Each {@code start} is a start of the portal, on the same database. */
class TrustedNodeTest {

    private final String original = new HandmadeStorkNode().idpMetadata();
    private final String moved = original.replace(HandmadeStorkNode.SSO, HandmadeStorkNode.SSO + "/moved");
    private final String stranger = original.replace("entityID=\"", "entityID=\"urn:stranger:");
    private volatile String published = original;
    private HttpServer node;
    private String url;
    private JdbcClient db;

    @BeforeEach
    void prepare(@TempDir Path folder) throws IOException {
        DriverManagerDataSource database = new DriverManagerDataSource("jdbc:sqlite:" + folder.resolve("portal.db"));
        Flyway.configure().dataSource(database).load().migrate();
        db = JdbcClient.create(database);
        node = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        node.createContext("/", call -> {
            try (call) {
                call.sendResponseHeaders(200, 0);
                call.getResponseBody().write(published.getBytes(UTF_8));
            }
        });
        node.start();
        url = "http://127.0.0.1:" + node.getAddress().getPort() + "/metadata";
    }

    @AfterEach
    void stop() {
        node.stop(0);
    }

    @Test
    void aRefreshIsUsedAndOutlastsARestartWhileTheNodeIsDown() {
        TrustedNode trusted = start(url, true);
        published = moved;
        trusted.follow();
        assertThat(ssoOf(trusted)).endsWith("/moved");

        node.stop(0);
        assertThat(ssoOf(start(url, true))).endsWith("/moved");
        assertThatThrownBy(() -> start(url + "/other", true)).isInstanceOf(InvalidInput.class);
    }

    @Test
    void aBadRefreshKeepsTheLastGoodCopy() {
        for (String bad : List.of("<html>", stranger.replace(HandmadeStorkNode.SSO, "https://stranger.invalid"))) {
            TrustedNode trusted = start(url, true);
            published = bad;
            trusted.follow();
            assertThat(ssoOf(trusted)).isEqualTo(HandmadeStorkNode.SSO);
        }
    }

    @Test
    void theCopyThatTheRegistryStoredIsUsed() {
        String state = """
                {"definition":{"name":"node","kind":"idp","enabled":true,"metadata":["%s"],"country":"DE","profile":"stork"},
                 "documents":["%s"],"namespace":"urn:node","removed":false}""".formatted(url, Base64.getEncoder().encodeToString(moved.getBytes(UTF_8)));
        db.sql("INSERT INTO parties (name, position, version, state, declared) VALUES ('node', 0, 3, ?, ?)")
                .params(state, state)
                .update();

        assertThat(ssoOf(start(url, true))).endsWith("/moved");
    }

    @Test
    void aReplacedFileIsFollowedUnlessItIsOfAnotherEntity(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("node.xml"), original);
        TrustedNode trusted = start(file.toString(), false);

        Files.setLastModifiedTime(Files.writeString(file, moved), FileTime.fromMillis(1000));
        trusted.follow();
        Files.setLastModifiedTime(Files.writeString(file, stranger), FileTime.fromMillis(2000));
        trusted.follow();

        assertThat(ssoOf(trusted)).endsWith("/moved");
        assertThatThrownBy(() -> start(file.toString(), false)).hasMessageContaining("moved-from");
    }

    @Test
    void anHttpUrlNeedsASignerOutsideTheDemo() {
        assertThatThrownBy(() -> start(url, false)).hasMessageContaining("needs a signer");
    }

    private TrustedNode start(String metadata, boolean demo) {
        Definition declared = Definition.of(
                Map.of("name", "node", "kind", "idp", "enabled", true, "profile", "stork", "metadata", metadata));
        PartyTrust trust = new PartyTrust(List.of(), Vocabulary.STANDARD, "DE", demo, false, Clock.systemUTC());
        FetchSettings fetching = new FetchSettings(List.of("127.0.0.1"), null, null, null, null);
        return new TrustedNode(declared, new MetadataLoader(fetching, trust), db);
    }

    private static String ssoOf(TrustedNode trusted) {
        return SamlParty.of(trusted.get().named("node"))
                .asIdp()
                .sso()
                .values()
                .iterator()
                .next();
    }
}
