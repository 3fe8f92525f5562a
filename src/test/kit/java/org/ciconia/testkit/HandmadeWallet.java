package org.ciconia.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.util.Base64URL;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPrivateKey;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import tools.jackson.databind.json.JsonMapper;

/** An invented PID issuer with its status list on loopback, and a wallet that holds one of its PIDs. It shares no code with the node. */
public final class HandmadeWallet implements AutoCloseable {
    public static final String ISSUER = "pid-provider";
    public static final String IDENTIFYING_CLAIM = "personal_administrative_number";

    /** Places in the status list. */
    public static final int VALID = 0;

    public static final int REVOKED = 1;
    public static final int SUSPENDED = 2;

    public final Clock clock;
    public final String country;
    public final Credential authority;
    public final Credential signer;

    /** How often the status list has been fetched. */
    public final AtomicInteger fetches = new AtomicInteger();

    /** A test may change these, for the lists that are served from then on. */
    public volatile Consumer<Map<String, Object>> statusClaims = claims -> {};

    public volatile Credential statusSigner;
    public volatile String statusType = "statuslist+jwt";
    public volatile int statusCode = 200;

    private final HttpServer server;

    public HandmadeWallet(Clock clock, String country) {
        this.clock = clock;
        this.country = country;
        this.authority = new KeyMaker(clock).authority("Invented PID authority");
        this.signer = new KeyMaker(clock).forMetadata("Invented PID provider", authority);
        this.statusSigner = signer;
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/status", this::serveStatus);
        server.start();
    }

    /** A verifier's access key, with its chain up to an invented root. */
    public static Credential accessKey(Clock clock) {
        KeyMaker maker = new KeyMaker(clock);
        return maker.forMetadata("Invented verifier", maker.authority("Invented access authority"));
    }

    /** The document by which a node registers the scheme. */
    public String schemeDocument(String id) {
        Map<String, Object> issuer = Map.of(
                "id",
                ISSUER,
                "anchors",
                List.of(Certificates.pem(authority.certificate())),
                "identifier",
                IDENTIFYING_CLAIM);
        return JsonMapper.shared().writeValueAsString(Map.of("id", id, "issuers", List.of(issuer)));
    }

    /** A valid answer to this signed request, which a test can change before it is written. */
    public HandmadeAnswer answer(String requestObject) {
        return new HandmadeAnswer(
                this, JsonMapper.shared().readTree(new Base64URL(requestObject.split("\\.", -1)[1]).decode()));
    }

    public String statusUri() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/status";
    }

    /** The {@code status_list} of a token. */
    public static Map<String, Object> statusList(int bits, byte[] packed) {
        ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(compressed)) {
            out.write(packed);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Map.of(
                "bits", bits, "lst", Base64URL.encode(compressed.toByteArray()).toString());
    }

    /** The chain without its root. */
    public static List<String> x5c(Credential signer) {
        List<X509Certificate> chain = signer.chain();
        return chain.subList(0, Math.max(1, chain.size() - 1)).stream()
                .map(Certificates::base64)
                .toList();
    }

    /** With the algorithm of the key, whatever the header says. */
    static String sign(Map<String, Object> header, Map<String, Object> claims, PrivateKey key) {
        String signed = encode(header) + "." + encode(claims);
        try {
            JWSSigner signer = key instanceof ECPrivateKey onCurve ? new ECDSASigner(onCurve) : new RSASSASigner(key);
            return signed + "." + signer.sign(new JWSHeader(algorithmOf(key)), signed.getBytes(UTF_8));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    static JWSAlgorithm algorithmOf(PrivateKey key) {
        return key instanceof ECPrivateKey onCurve
                ? JWSAlgorithm.parse("ES" + onCurve.getParams().getOrder().bitLength())
                : JWSAlgorithm.PS256;
    }

    /** As JSON in base64url, which makes a disclosure of a list. */
    public static String encode(Object value) {
        return Base64URL.encode(JsonMapper.shared().writeValueAsBytes(value)).toString();
    }

    public static String digest(String text) {
        return Base64URL.encode(Crypto.sha256(text)).toString();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serveStatus(HttpExchange exchange) throws IOException {
        fetches.incrementAndGet();
        long now = clock.instant().getEpochSecond();
        Map<String, Object> claims =
                new HashMap<>(Map.of("sub", statusUri(), "iat", now, "exp", now + 86_400, "ttl", 300));
        claims.put("status_list", statusList(2, new byte[] {(byte) 0b11_10_01_00, 0}));
        statusClaims.accept(claims);
        byte[] body = sign(
                        Map.of(
                                "alg",
                                algorithmOf(statusSigner.key()).getName(),
                                "typ",
                                statusType,
                                "x5c",
                                x5c(statusSigner)),
                        claims,
                        statusSigner.key())
                .getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/statuslist+jwt");
        exchange.sendResponseHeaders(statusCode, body.length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }
}
