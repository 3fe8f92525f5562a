package org.ciconia.node.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.ConsentingBrowser.login;
import static org.ciconia.node.support.Partners.IDP;
import static org.ciconia.node.support.Partners.NATURAL;
import static org.ciconia.node.support.Partners.SP;
import static org.ciconia.node.support.Partners.idp;
import static org.ciconia.node.support.Partners.request;
import static org.ciconia.node.support.Partners.sp;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change that no later change can undo needs confirming, by whichever way it comes. */
class IrreversibleChangesTest {
    private final String name = "n" + Crypto.randomXmlId().substring(1, 9);
    private final String entity = "urn:test:" + name;

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add("sp", "shop", sp(SP, "")));
        ok(add("idp", name, idp(entity), "allowUnencrypted", true));
    }

    @Test
    void beforeAnyLoginTheSubjectChangesFreely() {
        assertThat(TestNode.change(name, Map.of("subject", "uid")).statusCode()).isEqualTo(200);
    }

    @Test
    void afterALoginEveryWayToAnotherSubjectNeedsConfirming() {
        ok(TestNode.change(name, Map.of("subject", NATURAL + "EmailAddress")));
        String identifier = identifier();
        List<Object> plain = List.of(TestNode.definition("idp", name, idp(entity), "allowUnencrypted", true));

        assertThat(List.of(
                        TestNode.change(name, Map.of("subject", "uid")),
                        TestNode.change(name, Map.of("subject", "", "preset", "spid")),
                        TestNode.call("POST", "/api/parties/" + name + "/rollback?to=1", ""),
                        TestNode.call("POST", "/api/apply", plain)))
                .allSatisfy(refused ->
                        assertThat(refused.body()).contains("confirmation-needed", "would get another identifier"));
        assertThat(identifier()).isEqualTo(identifier);
        ok(TestNode.call("DELETE", "/api/parties/" + name, ""));
        assertThat(add("idp", name + "-again", idp(entity)).body()).contains("confirmation-needed");

        ok(TestNode.call("POST", "/api/apply?confirm=true", plain));
        assertThat(identifier()).isNotEqualTo(identifier);
    }

    @Test
    void aNewNameHidesNothing() {
        identifier();
        assertThat(TestNode.call(
                                "POST",
                                "/api/apply?prune=true",
                                List.of(TestNode.definition("idp", name + "-b", idp(entity), "subject", "uid")))
                        .body())
                .contains("confirmation-needed");

        ok(TestNode.call(
                "POST", "/api/apply?prune=true", List.of(TestNode.definition("idp", name + "-b", idp(entity)))));
        assertThat(TestNode.change(name + "-b", Map.of("subject", "uid")).body())
                .contains("confirmation-needed");
    }

    @Test
    void aServicesKindOfIdentifierNeedsConfirmingToo() {
        identifier();

        assertThat(TestNode.change("shop", Map.of("identifier", "pairwise")).body())
                .contains("confirmation-needed", "pairwise");
    }

    @Test
    void aRefreshThatLosesTheEncryptionKeyIsRefused() throws IOException {
        AtomicReference<String> published =
                new AtomicReference<>(sp("urn:test:bank", "").replace(" use='signing'", ""));
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(published.get().getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            ok(add("sp", "fetched", "http://127.0.0.1:" + server.getAddress().getPort() + "/"));
            published.set(sp("urn:test:bank", ""));

            assertThat(TestNode.call("POST", "/api/parties/fetched/refresh", "").body())
                    .contains("would travel in clear");
            assertThat(TestNode.get("/api/parties/fetched").findValuesAsString("use"))
                    .contains("encryption");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aPeerCannotSlipBackToACertificateThatNamesNoList() {
        KeyMaker maker = new KeyMaker(Clock.systemUTC());
        Credential authority = maker.authority("authority");
        Credential unlisted = maker.forMetadata("signer", authority);
        String metadata = sp("urn:test:peer", "").replace(" entityID", " ID='_m' entityID");
        Credential listed = maker.certified(unlisted, authority, URI.create("http://127.0.0.1:9/list"));
        ok(add(
                "peer",
                "slipping",
                new String(Partners.signed(metadata, listed), UTF_8),
                "profile",
                "stork",
                "country",
                "ES"));

        assertThat(TestNode.change(
                                "slipping", Map.of("metadata", new String(Partners.signed(metadata, unlisted), UTF_8)))
                        .body())
                .contains("confirmation-needed", "names no revocation list");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Shop\nof Ministry", "Shop\u001b[2J", "Shop\u202Egnp.exe"})
    void aDisplayNameTakesNoControlCharacter(String text) {
        assertThat(TestNode.change("shop", Map.of("displayName", text)).body()).contains("no control characters");
    }

    private String identifier() {
        return login(request("", ""), answer -> answer.replace(IDP, entity)).text("NameID");
    }
}
