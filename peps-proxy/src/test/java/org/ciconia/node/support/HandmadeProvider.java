package org.ciconia.node.support;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import com.nimbusds.oauth2.sdk.util.URLUtils;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tools.jackson.databind.json.JsonMapper;

/** An OpenID provider in the test's own JVM. It vouches for the invented Ana Peña, and a test may change any part of its answer. */
public final class HandmadeProvider implements AutoCloseable {
    public static final String CODE = "the-code-of-this-login";
    public static final String ACCESS_TOKEN = "the-access-token";

    public record Reply(int status, String type, String body) {
        public static Reply json(int status, Object body) {
            return new Reply(status, "application/json", JsonMapper.shared().writeValueAsString(body));
        }
    }

    /** @param port the caller's, which tells one connection from another */
    public record Call(String path, Map<String, String> form, String authorization, int port) {}

    public final Map<String, Object> discovery = new HashMap<>();
    public final Map<String, Object> idToken = new HashMap<>();
    public final Map<String, Object> userinfo = new HashMap<>();
    public final Map<String, Supplier<Reply>> endpoints = new ConcurrentHashMap<>();
    public final List<Call> calls = new CopyOnWriteArrayList<>();

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private volatile ECKey key = newKey("first");

    public HandmadeProvider() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 100);
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        server.start();
        discovery.putAll(Map.of(
                "issuer",
                issuer(),
                "authorization_endpoint",
                issuer() + "/authorize?tenant=1",
                "token_endpoint",
                issuer() + "/token",
                "userinfo_endpoint",
                issuer() + "/userinfo",
                "jwks_uri",
                issuer() + "/jwks",
                "response_types_supported",
                List.of("code"),
                "subject_types_supported",
                List.of("public"),
                "id_token_signing_alg_values_supported",
                List.of("ES256"),
                "code_challenge_methods_supported",
                List.of("S256"),
                "authorization_response_iss_parameter_supported",
                true));
        discovery.put("token_endpoint_auth_methods_supported", List.of("private_key_jwt", "client_secret_basic"));
        endpoints.put("/.well-known/openid-configuration", () -> Reply.json(200, discovery));
        endpoints.put("/jwks", () -> Reply.json(200, new JWKSet(key).toJSONObject()));
        endpoints.put("/token", () -> tokens(sign(idToken)));
        endpoints.put("/userinfo", () -> Reply.json(200, userinfo));
    }

    public String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Gets a genuine answer ready, and returns the parameters of the way back. */
    public Map<String, String> answer(Map<String, String> request) {
        long now = Instant.now().getEpochSecond();
        idToken.clear();
        idToken.putAll(Map.of(
                "iss",
                issuer(),
                "sub",
                "ana",
                "aud",
                request.get("client_id"),
                "iat",
                now,
                "exp",
                now + 60,
                "auth_time",
                now,
                "nonce",
                request.get("nonce"),
                "acr",
                Partners.LOA + "substantial"));
        userinfo.clear();
        userinfo.putAll(Map.of("sub", "ana", "given_name", "Ana", "family_name", "Peña", "birthdate", "1980-01-31"));
        return new HashMap<>(Map.of("code", CODE, "state", request.get("state"), "iss", issuer()));
    }

    public static Reply tokens(String idToken) {
        return Reply.json(200, Map.of("token_type", "Bearer", "access_token", ACCESS_TOKEN, "id_token", idToken));
    }

    public void changeKey(String id) {
        key = newKey(id);
    }

    public String sign(Map<String, Object> claims) {
        return sign(claims, key);
    }

    public static String sign(Map<String, Object> claims, ECKey key) {
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(key.getKeyID()).build(), new Payload(claims));
        try {
            token.sign(new ECDSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    public static ECKey newKey(String id) {
        try {
            return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<Call> callsTo(String path) {
        return calls.stream().filter(call -> call.path().equals(path)).toList();
    }

    public static Map<String, String> fieldsOf(String query) {
        return URLUtils.parseParameters(query).entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, field -> field.getValue().get(0)));
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            calls.add(new Call(
                    path,
                    fieldsOf(new String(exchange.getRequestBody().readAllBytes(), UTF_8)),
                    exchange.getRequestHeaders().getFirst("Authorization"),
                    exchange.getRemoteAddress().getPort()));
            Reply reply = endpoints
                    .getOrDefault(path, () -> new Reply(404, "text/plain", "none"))
                    .get();
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", reply.type());
            exchange.getResponseHeaders().add("Location", issuer() + "/elsewhere");
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
