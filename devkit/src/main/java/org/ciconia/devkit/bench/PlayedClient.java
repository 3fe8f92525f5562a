package org.ciconia.devkit.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.net.URIBuilder;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Identity;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An OpenID Connect client that lives in this process, and uses the code flow with PKCE. One random value is its state, nonce and verifier.
 *
 * @param trust the broker's SAML keys, with which both programs sign ID tokens too
 */
record PlayedClient(String issuer, String authorizationUrl, URI tokenUrl, Trust trust) {
    private static final String ID = "bench";
    private static final String SECRET = "known-to-the-benchmark-alone";
    private static final String CALLBACK = "https://sp.invalid/callback";
    static final String REGISTRATION = JsonMapper.shared()
            .writeValueAsString(Map.of(
                    "client_id",
                    ID,
                    "client_secret",
                    SECRET,
                    "redirect_uris",
                    List.of(CALLBACK),
                    "token_endpoint_auth_method",
                    "client_secret_post"));

    static PlayedClient of(Broker broker, Trust trust) throws IOException {
        JsonNode discovery =
                JsonMapper.shared().readTree(broker.fetch(broker.issuer() + "/.well-known/openid-configuration"));
        return new PlayedClient(
                broker.issuer(),
                discovery.path("authorization_endpoint").asString(),
                URI.create(broker.local(discovery.path("token_endpoint").asString())),
                trust);
    }

    String ask(String nonce) {
        return authorizationUrl + "?response_type=code&scope=openid+profile+email&client_id=" + ID + "&redirect_uri="
                + URLEncoder.encode(CALLBACK, UTF_8) + "&state=" + nonce + "&nonce=" + nonce
                + "&code_challenge_method=S256&code_challenge="
                + Base64.getUrlEncoder().withoutPadding().encodeToString(Crypto.sha256(nonce));
    }

    Visit redeeming(@Nullable URI callback, String nonce) {
        Map<String, String> answer = callback == null
                ? Map.of()
                : new URIBuilder(callback)
                        .getQueryParams().stream()
                                .collect(Collectors.toMap(NameValuePair::getName, NameValuePair::getValue));
        String code = answer.get("code");
        if (code == null || !nonce.equals(answer.get("state"))) {
            throw new CommandFailure("the broker sent the client no code, but " + answer + ".");
        }
        return new Visit(
                tokenUrl,
                List.copyOf(Map.of(
                                "grant_type",
                                "authorization_code",
                                "code",
                                code,
                                "redirect_uri",
                                CALLBACK,
                                "code_verifier",
                                nonce,
                                "client_id",
                                ID,
                                "client_secret",
                                SECRET)
                        .entrySet()));
    }

    void accept(String tokens, String nonce, int citizen) {
        String[] parts = JsonMapper.shared()
                .readTree(tokens)
                .path("id_token")
                .asString("")
                .split("\\.", -1);
        CommandFailure.unless(parts.length == 3, "the broker gave no ID token, but " + tokens + ".");
        SignatureAlgorithm algorithm = SignatureAlgorithm.RSA_SHA256;
        trust.requireSignedByOne(
                algorithm,
                key -> algorithm.verifies(
                        (parts[0] + "." + parts[1]).getBytes(UTF_8),
                        Base64.getUrlDecoder().decode(parts[2]),
                        key));
        JsonNode claims = JsonMapper.shared().readTree(Base64.getUrlDecoder().decode(parts[1]));
        Identity expected = Counterparts.citizen(citizen);
        CommandFailure.unless(
                Stream.of("iss", "nonce", "family_name", "email")
                        .map(name -> claims.path(name).asString(""))
                        .toList()
                        .equals(List.of(
                                issuer,
                                nonce,
                                expected.first(Attribute.SURNAME).orElseThrow(),
                                expected.first(Attribute.EMAIL).orElseThrow())),
                "signed in as someone else");
    }
}
