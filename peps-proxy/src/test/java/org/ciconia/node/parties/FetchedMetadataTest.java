package org.ciconia.node.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.TestKeys;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** Going back, and restoring, when the metadata comes from a URL. */
class FetchedMetadataTest {
    private static final String PARTY = "/api/parties/fetched";

    private final AdminApi admin = TestNode.SERVER.admin();
    private final Credential first = TestKeys.rsa("partner");
    private final Credential second = TestKeys.rsa("second");
    private final AtomicReference<String> published =
            new AtomicReference<>(new HandmadeIdp("fetched", first, first).metadata());
    private HttpServer server;
    private String url;
    private int withFirstKey;

    @BeforeEach
    void registerAndChangeTheKey() throws IOException {
        TestNode.reset();
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", call -> {
            try (call) {
                call.sendResponseHeaders(200, 0);
                call.getResponseBody().write(published.get().getBytes(UTF_8));
            }
        });
        server.start();
        url = "http://127.0.0.1:" + server.getAddress().getPort();
        withFirstKey = admin.add("idp", "fetched", url).ok().get("version").asInt();
        published.set(new HandmadeIdp("fetched", second, second).metadata());
        admin.call("POST", PARTY + "/refresh", null).ok();
    }

    @AfterEach
    void stop() {
        TestNode.reset();
        server.stop(0);
    }

    @Test
    void aRollbackThatWouldDoNothingIsRefused() {
        AdminApi.Reply reply = admin.call("POST", PARTY + "/rollback?to=" + withFirstKey, null);

        assertThat(reply.status()).isEqualTo(409);
        assertThat(reply.body()).contains("metadata-fetched", "--old-metadata");
    }

    @Test
    void aRollbackOfSettingsSaysThatTheMetadataStays() {
        admin.change("fetched", Map.of("level", "high")).ok();

        JsonNode party =
                admin.call("POST", PARTY + "/rollback?to=" + withFirstKey, null).ok();
        assertThat(party.toString()).contains(Certificates.fingerprint(second.certificate()));
        assertThat(admin.get(PARTY + "/history").at("/0/action").asString())
                .endsWith("keeping the fetched metadata: change level");
    }

    @Test
    void theOldCopyCanBePutBackAndIsThenNotFetchedOver() {
        StaffBrowser staff = new StaffBrowser();
        assertThat(staff.open("/parties/fetched").text()).contains(url, "Last fetch 2");
        Document question = staff.open("/parties/fetched/rollback?to=" + withFirstKey);
        assertThat(question.text()).contains("Nothing would change");
        assertThat(question.select("main form")).isEmpty();

        assertThat(staff.send(staff.click(question, "Put the old metadata back"))
                        .text())
                .contains(Certificates.fingerprint(first.certificate()), "is not fetched")
                .doesNotContain(Certificates.fingerprint(second.certificate()));
    }

    @Test
    void aPartyWhoseCopyExpiredWhileItWasRemovedIsFetchedAnew() {
        JsonNode before = admin.get(PARTY);
        admin.call("DELETE", PARTY, null).ok();
        String expired = published.get().replace("entityID=", "validUntil='2020-01-01T00:00:00Z' entityID=");
        assertThat(TestNode.bean(JdbcClient.class)
                        .sql(
                                "UPDATE parties SET state = json_set(state, '$.documents[0]', ?), fetched_at = 1 WHERE name = 'fetched'")
                        .param(Base64.getEncoder().encodeToString(expired.getBytes(UTF_8)))
                        .update())
                .isOne();

        JsonNode restored = admin.call("POST", PARTY + "/rollback?to=" + before.get("version"), null)
                .ok();
        assertThat(restored.get("validUntil").isNull()).isTrue();
        assertThat(Instant.parse(restored.at("/refresh/succeededAt").asString()))
                .isAfterOrEqualTo(
                        Instant.parse(before.at("/refresh/succeededAt").asString()));
    }

    @Test
    void restoringRecordsNoFetchButBringsOnATrueOne() {
        JsonNode before = admin.get(PARTY);
        admin.call("DELETE", PARTY, null).ok();
        published.set("<html>Gone</html>");

        JsonNode restored = admin.call("POST", PARTY + "/rollback?to=" + before.get("version"), null)
                .ok();
        assertThat(restored.at("/refresh/succeededAt")).isEqualTo(before.at("/refresh/succeededAt"));
        TestNode.soon(() -> admin.get(PARTY).at("/refresh/error").isString());
    }
}
