package org.ciconia.node.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.JWTParser;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.testkit.BrowserRequest;
import org.ciconia.testkit.TestBrowser;
import org.ciconia.testkit.cases.Delivery;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An OpenID Connect client of the {@link TestNode}. Changes are given as names and values in turn, and null leaves one out. */
public record HandmadeClient(String id) {

    public static final String SECRET = "an invented secret, with + and %";
    public static final String NONCE = "the-nonce";
    public static final String STATE = "a state & more";

    /** The example in RFC 7636, appendix B. */
    private static final String VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";

    private static final String CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

    public String redirectUri() {
        return "https://" + id + ".example/callback";
    }

    /** With a secret, and ES256 because the test node's key is on a curve. */
    public HandmadeClient register(Map<String, ?> metadata, Object... settings) {
        Map<String, Object> all = new LinkedHashMap<>(Map.of(
                "client_id", id, "redirect_uris", List.of(redirectUri()), "id_token_signed_response_alg", "ES256"));
        all.putAll(metadata.containsKey("token_endpoint_auth_method") ? Map.of() : Map.of("client_secret", SECRET));
        all.putAll(metadata);
        Federation.add(
                "sp",
                id,
                JsonMapper.shared().writeValueAsString(all),
                Stream.concat(Stream.of("profile", "oidc"), Stream.of(settings)).toArray());
        return this;
    }

    public Map<String, String> parameters(String... changes) {
        return changed(
                Map.of(
                        "client_id",
                        id,
                        "redirect_uri",
                        redirectUri(),
                        "response_type",
                        "code",
                        "scope",
                        "openid profile",
                        "state",
                        STATE,
                        "nonce",
                        NONCE,
                        "code_challenge",
                        CHALLENGE,
                        "code_challenge_method",
                        "S256",
                        "country",
                        "DE"),
                changes);
    }

    public BrowserRequest request(String... changes) {
        return BrowserRequest.get(TestNode.URL + "/oidc/authorize?" + encoded(parameters(changes)));
    }

    /** Walks a whole login in a new browser, and returns what comes to the redirect URI. */
    public Map<String, String> login(BrowserRequest request) throws Exception {
        TestBrowser browser = TestNode.SERVER.newBrowser();
        BrowserRequest sent = browser.untilItLeaves(request);
        if (sent.url().toString().startsWith(redirectUri())) {
            return answerIn(sent);
        }
        Delivery answer = Federation.answerTo(browser, sent);
        return answerIn(browser.untilItLeaves(answer.genuine()));
    }

    public Map<String, String> answerIn(BrowserRequest sent) {
        assertThat(sent.url().toString()).startsWith(redirectUri());
        return sent.form() != null
                ? sent.form().stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))
                : URLUtils.parseParameters(sent.url().getRawQuery()).entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, field -> field.getValue().get(0)));
    }

    public String code(String... changes) throws Exception {
        Map<String, String> answer = login(request(changes));
        assertThat(answer).containsKey("code");
        return answer.get("code");
    }

    public HttpResponse<String> redeem(String code, String... changes) {
        return post("/oidc/token", tokenRequest(code, changes));
    }

    public Map<String, String> tokenRequest(String code, String... changes) {
        return changed(
                Map.of(
                        "grant_type",
                        "authorization_code",
                        "code",
                        code,
                        "redirect_uri",
                        redirectUri(),
                        "code_verifier",
                        VERIFIER,
                        "client_id",
                        id,
                        "client_secret",
                        SECRET),
                changes);
    }

    /** Checked by Nimbus's own validator, with the keys that the node publishes. */
    public JWTClaimsSet idTokenIn(HttpResponse<String> tokens) throws Exception {
        JWKSet keys = JWKSet.parse(TestNode.send(HttpRequest.newBuilder(URI.create(TestNode.URL + "/oidc/jwks")))
                .body());
        assertThat(tokens.statusCode()).as(tokens.body()).isEqualTo(200);
        return new IDTokenValidator(new Issuer(TestNode.URL), new ClientID(id), JWSAlgorithm.ES256, keys)
                .validate(JWTParser.parse(json(tokens).get("id_token").asString()), new Nonce(NONCE))
                .toJWTClaimsSet();
    }

    public JWTClaimsSet claims(String... changes) throws Exception {
        return idTokenIn(redeem(code(changes)));
    }

    public static HttpResponse<String> userinfo(HttpResponse<String> tokens) {
        return TestNode.send(HttpRequest.newBuilder(URI.create(TestNode.URL + "/oidc/userinfo"))
                .header(
                        "Authorization",
                        "Bearer " + json(tokens).get("access_token").asString()));
    }

    public static HttpResponse<String> post(String path, Map<String, String> form, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(TestNode.URL + path))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(encoded(form)));
        return TestNode.send(headers.length == 0 ? request : request.headers(headers));
    }

    public static JsonNode json(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }

    public static void assertError(HttpResponse<String> response, int status, String error) {
        assertThat(response.statusCode() + " " + json(response).path("error").asString())
                .as(response.body())
                .isEqualTo(status + " " + error);
    }

    private static Map<String, String> changed(Map<String, String> usual, String... changes) {
        Map<String, String> all = new LinkedHashMap<>(usual);
        for (int i = 0; i < changes.length; i += 2) {
            all.put(changes[i], changes[i + 1]);
        }
        all.values().removeIf(java.util.Objects::isNull);
        return all;
    }

    private static String encoded(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }
}
