package org.ciconia.registry.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.web.admin.Staff;
import org.ciconia.web.settings.ServerSettings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.util.UriComponentsBuilder;

/** The console's sign-in against a handmade provider. Each test changes one thing in a valid ID token or answer. */
class OidcClientTest {
    private static final String SECRET = "the browser's cookie";

    private final Map<String, Object> claims = new HashMap<>();
    private final Map<String, String> redirect = new HashMap<>();
    private HttpServer provider;
    private ECKey signingKey;
    private OidcClient client;
    private String tokenRequest = "";
    private String padding = "";

    @BeforeEach
    void begin(@TempDir Path folder) throws Exception {
        signingKey = new ECKeyGenerator(Curve.P_256).generate();
        String keys = new JWKSet(signingKey.toPublicJWK()).toString();
        provider = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        String issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
        provider.createContext("/.well-known/openid-configuration", call -> answer(call, """
                {"issuer": "%1$s", "authorization_endpoint": "%1$s/auth", "token_endpoint": "%1$s/token", "jwks_uri": "%1$s/keys",
                 "subject_types_supported": ["public"], "response_types_supported": ["code"]}""".formatted(issuer)));
        provider.createContext("/keys", call -> answer(call, padding + keys));
        provider.createContext("/token", call -> {
            tokenRequest = call.getRequestHeaders().getFirst("Authorization") + " "
                    + new String(call.getRequestBody().readAllBytes(), UTF_8);
            answer(call, "{\"access_token\": \"a\", \"token_type\": \"Bearer\", \"id_token\": \"" + idToken() + "\"}");
        });
        provider.start();
        URI admin = URI.create("http://127.0.0.1");
        File secret = Files.writeString(folder.resolve("secret"), "s\n").toFile();
        client = new OidcClient(
                new OidcSettings(URI.create(issuer), admin, "ciconia", secret, "realm.roles", "admin", "viewer"),
                new FetchSettings(null, null, null, null, null),
                new ServerSettings("node", "Node", admin, null, true));
        redirect.putAll(UriComponentsBuilder.fromUriString(client.begin(SECRET))
                .build()
                .getQueryParams()
                .toSingleValueMap());
        redirect.put("code", "the-code");
        long now = Instant.now().getEpochSecond();
        claims.putAll(Map.of("iss", issuer, "sub", "ada", "aud", "ciconia", "iat", now, "exp", now + 300));
        claims.putAll(Map.of("nonce", redirect.get("nonce"), "realm", Map.of("roles", List.of("viewer"))));
    }

    @AfterEach
    void stop() {
        provider.stop(0);
    }

    @Test
    void aValidTokenSignsInWithItsRole() {
        assertThat(finish()).isEqualTo(new Staff("ada", false, "", null));
        assertThat(tokenRequest).startsWith("Basic Y2ljb25pYTpz ").contains("code=the-code");
        byte[] hash = Crypto.sha256(tokenRequest.replaceAll(".*code_verifier=(\\w+).*", "$1"));
        assertThat(Base64.getUrlDecoder().decode(redirect.get("code_challenge")))
                .isEqualTo(hash);
    }

    @ParameterizedTest
    @ValueSource(strings = {"iss", "aud", "nonce", "realm"})
    void aWrongClaimIsRefused(String claim) {
        claims.put(claim, "https://other.invalid");
        assertRefused();
    }

    @ParameterizedTest
    @ValueSource(strings = {"iss", "sub", "aud", "iat", "exp", "nonce"})
    void aMissingClaimIsRefused(String claim) {
        claims.remove(claim);
        assertRefused();
    }

    @Test
    void anExpiredTokenIsRefused() {
        claims.putAll(Map.of("iat", 1000, "exp", 2000));
        assertRefused();
    }

    @Test
    void anotherKeyIsRefused() throws JOSEException {
        signingKey = new ECKeyGenerator(Curve.P_256).generate();
        assertRefused();
    }

    @Test
    void anotherBrowsersStateIsRefused() {
        redirect.put("state", "another");
        assertRefused();
    }

    @Test
    void anAnswerOverOneMebibyteIsRefused() {
        padding = " ".repeat(1 << 20);
        assertRefused();
    }

    private Staff finish() {
        return client.finish(SECRET, name -> redirect.getOrDefault(name, ""));
    }

    private void assertRefused() {
        assertThatThrownBy(this::finish)
                .isInstanceOfSatisfying(
                        InvalidInput.class, e -> assertThat(e.code()).isEqualTo("sign-in-failed"));
    }

    private String idToken() throws IOException {
        try {
            JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.ES256), new Payload(claims));
            token.sign(new ECDSASigner(signingKey));
            return token.serialize();
        } catch (JOSEException e) {
            throw new IOException(e);
        }
    }

    private static void answer(HttpExchange call, String json) throws IOException {
        try (call) {
            call.getResponseHeaders().set("Content-Type", "application/json");
            call.sendResponseHeaders(200, 0);
            call.getResponseBody().write(json.getBytes(UTF_8));
        }
    }
}
