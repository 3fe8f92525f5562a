package org.ciconia.node.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.support.ConsentingBrowser.login;
import static org.ciconia.node.support.Partners.IDP;
import static org.ciconia.node.support.Partners.NATURAL;
import static org.ciconia.node.support.Partners.SP;
import static org.ciconia.node.support.Partners.connector;
import static org.ciconia.node.support.Partners.eidasRequest;
import static org.ciconia.node.support.Partners.idp;
import static org.ciconia.node.support.Partners.replacing;
import static org.ciconia.node.support.Partners.request;
import static org.ciconia.node.support.Partners.sp;
import static org.ciconia.node.support.TestNode.add;
import static org.ciconia.node.support.TestNode.ok;

import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.node.support.ConsentingBrowser;
import org.ciconia.node.support.Partners;
import org.ciconia.node.support.TestNode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the audit trail says of strangers, citizens and administrators. */
class OnRecordTest {
    private Instant start;

    @BeforeEach
    void register() {
        TestNode.reset();
        ok(add("sp", "recorded", sp(SP, "")));
        ok(add("idp", "idp", idp(IDP), "allowUnencrypted", true));
        TestNode.trailSince(Instant.now());
        start = Instant.now();
    }

    @Test
    void aStrangerCanNeitherNameAPartyNorRaiseItsCount() {
        JsonNode before = TestNode.get("/api/parties/recorded").get("outcomes");
        byte[] genuine = Partners.signed(request("", ""));
        new ConsentingBrowser().deliver("/saml/sso", "SAMLRequest", genuine);

        new ConsentingBrowser()
                .deliver("/saml/sso", "SAMLRequest", request("", "").getBytes(UTF_8));
        new ConsentingBrowser().deliver("/saml/sso", "SAMLRequest", genuine);

        assertThat(TestNode.trailSince(start))
                .contains("refused  signature-missing", "refused recorded message-replayed");
        assertThat(TestNode.get("/api/parties/recorded").get("outcomes")).isEqualTo(before);
    }

    @Test
    void aFailureThatNobodySignedCountsAgainstNobody() {
        ok(TestNode.change("recorded", Map.of("allowUnsigned", true)));
        ok(TestNode.change("idp", Map.of("signs", "assertion")));
        JsonNode before = TestNode.get("/api/parties");
        ConsentingBrowser visitor = new ConsentingBrowser();
        String failure = Partners.response(visitor.ask(request("", "")).root().requireAttribute("ID"))
                .replace(":Success", ":Responder");

        assertThat(visitor.deliver("/saml/acs", "SAMLResponse", failure.getBytes(UTF_8))
                        .status())
                .contains("AuthnFailed");
        assertThat(visitor.deliver(
                                "/saml/sso",
                                "SAMLRequest",
                                request("IsPassive='true'", "").getBytes(UTF_8))
                        .status())
                .contains("NoPassive");
        assertThat(TestNode.get("/api/parties").findValues("outcomes")).isEqualTo(before.findValues("outcomes"));
    }

    @Test
    void aReferenceLeadsToWhatWasExpectedAndWhatCame() {
        String reference = login(request("", ""), replacing("<Audience>[^<]*", "<Audience>urn:other"))
                .reference();
        JsonNode found = TestNode.get("/api/audit/references/" + reference);

        assertThat(found.findValuesAsString("expected")).containsExactly(TestNode.URL + "/metadata/sp");
        assertThat(found.findValuesAsString("got")).containsExactly("[[urn:other]]");
        assertThat(found.toString()).doesNotContain("Peña");
    }

    @Test
    void aNamedTokenIsOnRecordAndEndsWithItsSessions() {
        String token = JsonMapper.shared()
                .readTree(TestNode.call("POST", "/api/tokens/alice", "").body())
                .get("token")
                .asString();
        String cookie = TestNode.send(TestNode.toAdminPort("/sign-in")
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString("token=" + token)))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";")[0];
        IntSupplier console = () -> TestNode.send(TestNode.toAdminPort("/").header("Cookie", cookie))
                .statusCode();
        ok(TestNode.callWith(token, "POST", "/api/parties/recorded/disable", ""));
        assertThat(TestNode.callWith(token, "POST", "/api/tokens/bob", "").statusCode())
                .isEqualTo(403);
        assertThat(console.getAsInt()).isEqualTo(200);

        ok(TestNode.call("DELETE", "/api/tokens/alice", ""));

        assertThat(console.getAsInt()).isEqualTo(401);
        assertThat(TestNode.callWith(token, "GET", "/api/parties", "").statusCode())
                .isEqualTo(401);
        assertThat(TestNode.trailSince(start))
                .contains(
                        "token-issued  alice, by token",
                        "admin-sign-in  token alice, as an admin",
                        "token-revoked  alice, by token")
                .anyMatch(line -> line.matches("party-changed recorded version \\d+: change enabled, by token alice"));
        assertThat(TestNode.get("/api/audit/verify").get("intact").asBoolean()).isTrue();
    }

    @Test
    void keysTrustAndTestLoginsAreOnRecord() {
        ok(TestNode.call("DELETE", "/api/parties/recorded", ""));
        ok(add("peer", "audited", connector("Test:connector:1"), "country", "EL"));
        TestNode.send(HttpRequest.newBuilder(URI.create(JsonMapper.shared()
                .readTree(TestNode.call("POST", "/api/parties/idp/test", "").body())
                .get("url")
                .asString())));

        TestNode.soon(() -> TestNode.trailSince(start)
                .contains("trust-changed audited trusted, anchors ["
                        + Certificates.fingerprint(TestNode.PARTNER.certificate()) + "]"));
        assertThat(TestNode.trailSince(start)).contains("test-login idp begun, by token");
        assertThat(TestNode.trailSince(Instant.EPOCH))
                .filteredOn(line -> line.startsWith("keys-changed"))
                .singleElement()
                .asString()
                .contains(Certificates.fingerprint(
                        Credential.read(TestNode.file("signing.pem")).certificate()));
    }

    @Test
    void theMetricsTokenReadsNothingElse() {
        String token = SecretFiles.read(TestNode.file("metrics.token"));

        assertThat(TestNode.callWith(token, "GET", "/metrics", "").body())
                .contains("ciconia_ready 1", "ciconia_database_up 1");
        assertThat(Stream.of("/api/parties", "/metrics/../api/parties", "/")
                        .map(path -> TestNode.callWith(token, "GET", path, "").statusCode()))
                .containsOnly(401);
    }

    @Test
    void aDeletedSealingKeyLeavesSqlitesFiles() {
        ok(TestNode.call("DELETE", "/api/parties/recorded", ""));
        ok(add("peer", "el", connector("Test:connector:1"), "country", "EL"));
        assertThat(login(eidasRequest(NATURAL + "CurrentFamilyName*")).status()).containsExactly("Success");

        TestNode.soon(() -> Stream.of("node.db", "node.db-wal")
                .noneMatch(name -> org.assertj.core.util.Files.contentOf(
                                TestNode.file(name).toFile(), StandardCharsets.ISO_8859_1)
                        .contains("\"sealKey\":\"")));
    }
}
