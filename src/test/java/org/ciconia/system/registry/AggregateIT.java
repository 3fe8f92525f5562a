package org.ciconia.system.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An aggregate that xmlsec has signed, and a node whose heap could not hold it. */
class AggregateIT {
    private static final int ENTITIES = 3600;
    private static final Credential KEY = TestKeys.rsa("Federation");
    private static final String HEAD = """
            <EntitiesDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" ID="all">
            <Signature xmlns="http://www.w3.org/2000/09/xmldsig#"><SignedInfo>
            <CanonicalizationMethod Algorithm="http://www.w3.org/2001/10/xml-exc-c14n#"/>
            <SignatureMethod Algorithm="%s"/><Reference URI="#all"><Transforms>
            <Transform Algorithm="http://www.w3.org/2000/09/xmldsig#enveloped-signature"/>
            <Transform Algorithm="http://www.w3.org/2001/10/xml-exc-c14n#"/></Transforms>
            <DigestMethod Algorithm="http://www.w3.org/2001/04/xmlenc#sha256"/><DigestValue/></Reference>
            </SignedInfo><SignatureValue/></Signature>""";

    @TempDir
    private Path folder;

    @Test
    void entitiesArePickedByUrlAndByFileAtOnceWhileLoginsGoOn() throws IOException {
        Path aggregate = signedAggregate();
        String signer = Certificates.pem(KEY.certificate());
        Path parties = Files.writeString(folder.resolve("parties.yml"), """
                - {name: one, kind: idp, metadata: signed.xml, signer: signer.pem, entity-id: "urn:test:idp:e1"}
                - {name: two, kind: idp, metadata: signed.xml, signer: signer.pem, entity-id: "urn:test:idp:e2"}""");
        Files.writeString(folder.resolve("signer.pem"), signer);
        HttpServer server = serving(aggregate);
        try (RealNode node =
                new RealNode(false, Map.of("ciconia.fetch.allow", "127.0.0.1"), "-Xmx80m", "-XX:TieredStopAtLevel=1")) {
            CompletableFuture<Run> byFile =
                    CompletableFuture.supplyAsync(() -> node.ciconia("apply", parties.toString()));
            Map<String, String> last = Map.of(
                    "kind",
                    "idp",
                    "name",
                    "last",
                    "signer",
                    signer,
                    "entityId",
                    "urn:test:idp:e" + ENTITIES,
                    "metadata",
                    "http://127.0.0.1:" + server.getAddress().getPort());
            CompletableFuture<?> byUrl = new CompletableFuture<>()
                    .completeAsync(
                            () -> node.server().admin().post("/api/parties", last), work -> new Thread(work).start());
            node.driver().run(10, 1, 10);
            byUrl.join();
            byFile.join().succeeded();
            assertThat(node.server().admin().call("GET", "/api/parties").findValues("entityIds"))
                    .map(ids -> ids.get(0).asString())
                    .contains("urn:test:idp:e1", "urn:test:idp:e2", "urn:test:idp:e" + ENTITIES);

            Files.writeString(aggregate, Files.readString(aggregate).replace("/e7/sso", "/e8/sso"));
            assertThat(node.server()
                            .admin()
                            .post("/api/check?offline=true", last)
                            .findValuesAsString("code"))
                    .contains("metadata-not-trusted");
        } finally {
            server.stop(0);
        }
    }

    private Path signedAggregate() throws IOException {
        String xmlsec = Prerequisites.tool("xmlsec1");
        Path template = folder.resolve("template.xml");
        Path signed = folder.resolve("signed.xml");
        KEY.write(folder.resolve("key.pem"));
        SignatureAlgorithm algorithm = SignatureAlgorithm.RSA_SHA256.fits(KEY.key())
                ? SignatureAlgorithm.RSA_SHA256
                : SignatureAlgorithm.ECDSA_SHA256;
        String logo = "<Extensions><Logo xmlns='urn:test'>" + "A".repeat(8000) + "</Logo></Extensions>";
        try (Writer out = Files.newBufferedWriter(template)) {
            out.write(HEAD.formatted(algorithm.uri()));
            for (int i = 1; i <= ENTITIES; i++) {
                out.write(new HandmadeIdp("e" + i, KEY, KEY).metadata().replace("<RoleD", logo + "<RoleD"));
            }
            out.write("</EntitiesDescriptor>");
        }
        Run.of(new ProcessBuilder(List.of(
                                xmlsec,
                                "--sign",
                                "--privkey-pem",
                                "key.pem",
                                "--id-attr:ID",
                                "EntitiesDescriptor",
                                "--output",
                                signed.toString(),
                                template.toString()))
                        .directory(folder.toFile()))
                .succeeded();
        assertThat(Files.size(signed)).isGreaterThan(32 << 20);
        return signed;
    }

    private static HttpServer serving(Path file) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", call -> {
            try (call) {
                call.sendResponseHeaders(200, 0);
                Files.copy(file, call.getResponseBody());
            }
        });
        server.start();
        return server;
    }
}
