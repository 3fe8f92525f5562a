package org.ciconia.mock.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.JWEObject;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDHDecrypter;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.util.Base64;
import com.nimbusds.jose.util.Base64URL;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.PrivateKey;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A handmade node that asks a wallet for a PID, and keeps what is posted to it. */
final class AskingNode implements AutoCloseable {
    private static final KeyMaker MAKER = new KeyMaker(Clock.systemUTC());
    static final Credential ACCESS = MAKER.forMetadata("Asking node", MAKER.authority("Registrar"));

    final List<String> posted = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    private final ECKey key = new ECKeyGenerator(Curve.P_256)
            .keyID("k")
            .algorithm(JWEAlgorithm.ECDH_ES)
            .generate();
    private volatile String requestObject = "";
    private volatile int status = 200;
    private volatile String receipt = "{\"redirect_uri\": \"%s/wallet/return?response_code=c\"}".formatted(url());

    AskingNode() throws Exception {
        server.createContext(
                "/wallet/request/1", call -> reply(call, 200, "application/oauth-authz-req+jwt", requestObject));
        server.createContext("/wallet/response/1", call -> {
            posted.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
            reply(call, status, "application/json", receipt);
        });
        server.start();
        ask(UnaryOperator.identity(), ACCESS.key());
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    static String clientId() throws Exception {
        return "x509_hash:"
                + Base64URL.encode(Crypto.sha256(ACCESS.certificate().getEncoded()));
    }

    void ask(UnaryOperator<String> change, PrivateKey signer) throws Exception {
        String claims = """
                {"client_id": "%s", "aud": "https://self-issued.me/v2", "response_type": "vp_token", "response_mode": "direct_post.jwt",
                 "response_uri": "%s/wallet/response/1", "nonce": "n", "state": "s",
                 "client_metadata": {"jwks": {"keys": [%s]}, "encrypted_response_enc_values_supported": ["A128GCM"]},
                 "dcql_query": {"credentials": [{"id": "pid", "format": "dc+sd-jwt", "meta": {"vct_values": ["urn:eudi:pid:1"]},
                   "claims": [{"id": "a", "path": ["family_name"]}, {"id": "b", "path": ["age_equal_or_over", "18"]}],
                   "claim_sets": [["a", "b"], ["a"]]}]}}""".formatted(clientId(), url(), key.toPublicJWK());
        JWSObject token = new JWSObject(
                new JWSHeader.Builder(JWSAlgorithm.ES256)
                        .type(new JOSEObjectType("oauth-authz-req+jwt"))
                        .x509CertChain(
                                List.of(Base64.encode(ACCESS.certificate().getEncoded())))
                        .build(),
                new Payload(change.apply(claims)));
        token.sign(new ECDSASigner(signer, Curve.P_256));
        requestObject = token.serialize();
    }

    void answerWith(int otherStatus, String body) {
        status = otherStatus;
        receipt = body;
    }

    JsonNode lastResponse() throws Exception {
        JWEObject sealed = JWEObject.parse(posted.get(posted.size() - 1).replace("response=", ""));
        sealed.decrypt(new ECDHDecrypter(key));
        return JsonMapper.shared().readTree(sealed.getPayload().toBytes());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private static void reply(HttpExchange call, int status, String type, String body) throws IOException {
        call.getResponseHeaders().set("Content-Type", type);
        call.sendResponseHeaders(status, 0);
        call.getResponseBody().write(body.getBytes(UTF_8));
        call.close();
    }
}
