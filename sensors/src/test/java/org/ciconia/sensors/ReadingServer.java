package org.ciconia.sensors;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Clock;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.sensors.readings.Readings;
import org.ciconia.testkit.Run;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;

/** One server for the tests of the readers' side, with a stand-in for the portal that serves its keys by https. */
public final class ReadingServer {
    public static final String PORTAL = "https://portal.example/eid";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static ReadingServer shared;

    private final Path folder = Files.createTempDirectory(Run.scratch(), "readers");
    private final List<JWK> published = new CopyOnWriteArrayList<>();
    private final ECKey portalKey = publish(newKey());
    private final ConfigurableApplicationContext context;

    private ReadingServer() throws IOException, GeneralSecurityException {
        context = SensorsApplication.run(
                "--sensors.addresses=127.0.0.1",
                "--sensors.port=0",
                "--sensors.database=" + folder.resolve("sensors.db"),
                "--sensors.read-token=" + tokenFile(),
                "--sensors.portal.url=" + PORTAL + "/",
                "--sensors.portal.keys=https://127.0.0.1:" + serveKeys() + "/jwks.json",
                "--sensors.portal.ca=" + folder.resolve("ca.pem"),
                "--logging.level.root=warn");
    }

    public static synchronized ReadingServer get() {
        try {
            shared = shared == null ? new ReadingServer() : shared;
            return shared;
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public Path tokenFile() {
        return folder.resolve("read.token");
    }

    public Readings readings() {
        return context.getBean(Readings.class);
    }

    public void addDevice(String mac, String kind, String name, boolean invented) {
        context.getBean(JdbcClient.class)
                .sql("INSERT INTO devices (mac, kind, name, invented) VALUES (?, ?, ?, ?)")
                .params(mac, kind, name, invented)
                .update();
    }

    public HttpResponse<String> asProgram(String path) {
        return get(path, "Authorization", "Bearer " + SecretFiles.read(tokenFile()));
    }

    public HttpResponse<String> asCitizen(String path, String language) {
        return get(path, "Ciconia-Identity", signed(citizen().claim("locale", language)));
    }

    public HttpResponse<String> get(String path, String header, String value) {
        URI url = URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path);
        return HTTP.sendAsync(
                        HttpRequest.newBuilder(url).header(header, value).build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    public static JWTClaimsSet.Builder citizen() {
        return new JWTClaimsSet.Builder()
                .issuer(PORTAL)
                .audience("weather")
                .subject("ES/DE/1")
                .expirationTime(Date.from(Instant.now().plusSeconds(60)));
    }

    public String signed(JWTClaimsSet.Builder claims) {
        return signed(claims, portalKey, portalKey.getKeyID());
    }

    public static String signed(JWTClaimsSet.Builder claims, ECKey key, String keyId) {
        SignedJWT jwt = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID(keyId).build(), claims.build());
        try {
            jwt.sign(new ECDSASigner(key));
            return jwt.serialize();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    public String portalKeyId() {
        return portalKey.getKeyID();
    }

    public <K extends JWK> K publish(K key) {
        published.add(key);
        return key;
    }

    public static ECKey newKey() {
        try {
            return new ECKeyGenerator(Curve.P_256).keyIDFromThumbprint(true).generate();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }

    private int serveKeys() throws IOException, GeneralSecurityException {
        Credential tls = new KeyMaker(Clock.systemUTC()).forTls("Portal", Set.of("127.0.0.1"));
        Files.writeString(folder.resolve("ca.pem"), Certificates.pem(tls.certificate()));
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("tls", tls.key(), new char[0], new Certificate[] {tls.certificate()});
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, new char[0]);
        SSLContext ssl = SSLContext.getInstance("TLS");
        ssl.init(keys.getKeyManagers(), null, null);
        HttpsServer portal = HttpsServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        portal.setHttpsConfigurator(new HttpsConfigurator(ssl));
        portal.createContext("/jwks.json", exchange -> {
            byte[] body = new JWKSet(published).toString().getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        portal.start();
        return portal.getAddress().getPort();
    }
}
