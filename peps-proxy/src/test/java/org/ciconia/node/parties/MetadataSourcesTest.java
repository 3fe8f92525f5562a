package org.ciconia.node.parties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.node.support.TestNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where metadata comes from. No URL inside a sample is contacted: adding a party reaches out to nobody. */
class MetadataSourcesTest {
    private final AdminApi admin = TestNode.SERVER.admin();

    @BeforeEach
    void reset() {
        TestNode.reset();
    }

    static Stream<Path> samples() throws IOException {
        try (Stream<Path> files = Files.list(Prerequisites.samples("idp-metadata"))) {
            return files.sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aRealProductRegistersOrIsRefusedByName(Path file) throws IOException {
        Map<String, List<String>> refused = Map.of(
                "sweden-connect-reference-idp.xml",
                List.of("metadata-expired"),
                "aggregate-nested-small.xml",
                List.of("metadata-expired"));
        AdminApi.Reply reply = admin.add("idp", "sample", Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
        List<String> expected = refused.getOrDefault(file.getFileName().toString(), List.of());
        assertThat(reply.errors()).as(reply.body()).isEqualTo(expected);
        assertThat(reply.status()).as(reply.body()).isEqualTo(expected.isEmpty() ? 201 : 422);
    }

    @Test
    void oneEntityIsPickedFromAnAggregate() {
        Credential key = TestKeys.rsa("partner");
        String both = "<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata'>"
                + new HandmadeIdp("one", key, key).metadata() + new HandmadeIdp("two", key, key).metadata()
                + "</EntitiesDescriptor>";
        assertThat(admin.add("idp", "picked", both).errors()).containsExactly("entity-ambiguous");
        assertThat(admin.add("idp", "picked", both, "entityId", "urn:test:idp:two")
                        .ok()
                        .at("/entityIds/0")
                        .asString())
                .isEqualTo("urn:test:idp:two");
    }

    @Test
    void aCopyOfOurMetadataDoesNotEndWhileItsKeysAreGood() {
        Credential key = TestKeys.rsa("partner");
        admin.add("idp", "handed", new HandmadeIdp("handed", key, key).metadata())
                .ok();
        assertThat(admin.call("GET", "/api/parties/handed/our-metadata", null).body())
                .contains("cacheDuration=\"PT1H\"")
                .doesNotContain("validUntil");
        Instant end = TestNode.SIGNING_KEY.certificate().getNotAfter().toInstant();
        assertThat(AdminApi.send("GET", TestNode.URL + "/metadata/idp", null).body())
                .contains("cacheDuration=\"PT1H\"", "validUntil=\"" + end + "\"");
    }

    @Test
    void aUrlIsFetchedAgainBeforeItExpiresAndTheLastGoodCopyStays() throws IOException {
        Credential first = TestKeys.rsa("partner");
        Credential second = TestKeys.rsa("second");
        AtomicReference<String> published = new AtomicReference<>(new HandmadeIdp("moving", first, first)
                .metadata()
                .replace("entityID=", "validUntil='" + Instant.now().plusSeconds(6) + "' entityID="));
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", call -> {
            try (call) {
                call.sendResponseHeaders(200, 0);
                call.getResponseBody().write(published.get().getBytes(UTF_8));
            }
        });
        server.start();
        try {
            admin.add("idp", "moving", "http://127.0.0.1:" + server.getAddress().getPort())
                    .ok();
            published.set(new HandmadeIdp("moving", second, second).metadata());
            BooleanSupplier hasSecondKey = () -> admin.get("/api/parties/moving")
                    .toString()
                    .contains(Certificates.fingerprint(second.certificate()));
            Await.until("the node has fetched the second key", hasSecondKey);

            published.set("<html>Down for maintenance</html>");
            assertThat(admin.call("POST", "/api/parties/moving/refresh", null).status())
                    .isEqualTo(422);
            assertThat(hasSecondKey.getAsBoolean()).isTrue();
            assertThat(admin.get("/api/parties/moving").at("/refresh/error").asString())
                    .contains("metadata-invalid");
        } finally {
            server.stop(0);
        }
    }
}
