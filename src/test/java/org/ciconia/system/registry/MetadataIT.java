package org.ciconia.system.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.ciconia.command.Waiting;
import org.ciconia.devkit.demo.Server;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.system.support.Api;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.HandmadeIdp;
import org.ciconia.system.support.Needs;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where metadata comes from. No URL inside a sample is contacted: adding a party reaches out to nobody. */
class MetadataIT {
    private final Api es = new Api(Demo.shared(), Server.NODE_ES);

    @AfterEach
    void reset() {
        es.reset();
    }

    static Stream<Path> samples() throws IOException {
        try (Stream<Path> files = Files.list(Needs.samples("idp-metadata"))) {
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
        Api.Reply reply = es.add("idp", "sample", Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
        List<String> expected = refused.getOrDefault(file.getFileName().toString(), List.of());
        assertThat(reply.errors()).as(reply.body()).isEqualTo(expected);
        assertThat(reply.status()).as(reply.body()).isEqualTo(expected.isEmpty() ? 201 : 422);
    }

    @Test
    void oneEntityIsPickedFromAnAggregate() {
        Credential key = es.demo().key(Server.IDP_MOCK, "de-signing-1");
        String both = "<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata'>"
                + new HandmadeIdp("one", key, key).metadata() + new HandmadeIdp("two", key, key).metadata()
                + "</EntitiesDescriptor>";
        assertThat(es.add("idp", "picked", both).errors()).containsExactly("entity-ambiguous");
        assertThat(es.add("idp", "picked", both, "entityId", "urn:test:idp:two")
                        .ok()
                        .at("/entityIds/0")
                        .asString())
                .isEqualTo("urn:test:idp:two");
    }

    @Test
    void aCopyOfOurMetadataDoesNotEndWhileItsKeysAreGood() {
        Credential key = es.demo().key(Server.IDP_MOCK, "de-signing-1");
        es.add("idp", "handed", new HandmadeIdp("handed", key, key).metadata()).ok();
        for (Api.Reply undated : List.of(
                es.call("GET", "/api/parties/handed/our-metadata", null),
                Api.send("GET", es.demo().url(Server.PORTAL) + "/metadata/sp", null))) {
            assertThat(undated.body()).contains("cacheDuration=\"PT1H\"").doesNotContain("validUntil");
        }
        Instant end = es.demo()
                .key(Server.NODE_ES, "signing-1")
                .certificate()
                .getNotAfter()
                .toInstant();
        assertThat(Api.send("GET", es.demo().url(Server.NODE_ES) + "/metadata/idp", null)
                        .body())
                .contains("cacheDuration=\"PT1H\"", "validUntil=\"" + end + "\"");
    }

    @Test
    void aPinnedSignerMustHaveSigned() {
        String url = es.demo().url(Server.IDP_MOCK) + "/es2/metadata/idp";
        assertThat(es.add("idp", "pinned", url, "signer", pem("de-signing-1")).errors())
                .containsExactly("metadata-not-trusted");
        es.add("idp", "pinned", url, "signer", pem("es2-signing-1")).ok();
    }

    @Test
    void aUrlIsFetchedAgainBeforeItExpiresAndTheLastGoodCopyStays() throws IOException {
        Credential first = es.demo().key(Server.IDP_MOCK, "de-signing-1");
        Credential second = es.demo().key(Server.IDP_MOCK, "el-signing-1");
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
            es.add("idp", "moving", "http://127.0.0.1:" + server.getAddress().getPort())
                    .ok();
            published.set(new HandmadeIdp("moving", second, second).metadata());
            BooleanSupplier hasSecondKey = () ->
                    es.get("/api/parties/moving").toString().contains(Certificates.fingerprint(second.certificate()));
            assertThat(Waiting.until(hasSecondKey, Duration.ofSeconds(30))).isTrue();

            published.set("<html>Down for maintenance</html>");
            assertThat(es.call("POST", "/api/parties/moving/refresh", null).status())
                    .isEqualTo(422);
            assertThat(hasSecondKey.getAsBoolean()).isTrue();
            assertThat(es.get("/api/parties/moving").at("/refresh/error").asString())
                    .contains("metadata-invalid");
        } finally {
            server.stop(0);
        }
    }

    private String pem(String key) {
        return Certificates.pem(es.demo().key(Server.IDP_MOCK, key).certificate());
    }
}
