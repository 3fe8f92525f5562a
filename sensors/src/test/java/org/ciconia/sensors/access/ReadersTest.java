package org.ciconia.sensors.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ciconia.sensors.ReadingServer.citizen;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.sensors.ReadingServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadersTest {
    private final ReadingServer server = ReadingServer.get();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/table",
                "/readings.csv",
                "/sensors.css",
                "/ultimeter/data/mac/123/interval/day/date/31-12-2014",
                "/data/receiver/mac/nonsense"
            })
    void aStrangerLearnsNothing(String path) {
        HttpResponse<String> answer = server.get(path, "Accept", "text/css, */*");

        assertThat(answer.statusCode()).isEqualTo(401);
        assertThat(answer.headers().firstValue("WWW-Authenticate")).contains("Bearer");
        assertThat(answer.body()).contains("not-signed-in");
    }

    @Test
    void anyoneMayAskForHealth() {
        assertThat(server.get("/health", "Accept", "*/*").body()).isEqualTo("{\"status\":\"up\"}");
    }

    @Test
    void aNewTokenEndsTheOldOneAtOnce() throws IOException {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(server.tokenFile())))
                .isEqualTo("rw-------");
        String old = SecretFiles.read(server.tokenFile());
        assertThat(server.get("/", "Authorization", "bearer " + old).statusCode())
                .isEqualTo(200);

        Files.delete(server.tokenFile());
        assertThat(server.get("/", "Authorization", "Bearer " + old).statusCode())
                .isEqualTo(401);
        SecretFiles.write(server.tokenFile(), Crypto.randomToken());

        assertThat(server.get("/", "Authorization", "Bearer " + old).body()).contains("token-refused");
        assertThat(server.asProgram("/").statusCode()).isEqualTo(200);
    }

    @Test
    void onlyThePortalsCurrentWordForThisServiceCounts() {
        assertThat(status(server.signed(citizen()))).isEqualTo(200);
        Map.of(
                        "another service", server.signed(citizen().audience("library")),
                        "another portal", server.signed(citizen().issuer("https://portal.example")),
                        "expired",
                                server.signed(citizen()
                                        .expirationTime(Date.from(Instant.now().minusSeconds(31)))),
                        "endless", server.signed(citizen().expirationTime(null)),
                        "nobody", server.signed(citizen().subject(null)),
                        "another key", ReadingServer.signed(citizen(), ReadingServer.newKey(), server.portalKeyId()),
                        "unsigned", new PlainJWT(citizen().build()).serialize(),
                        "no JWT", "ES/DE/1")
                .forEach((name, jwt) -> assertThat(status(jwt)).as(name).isEqualTo(401));
    }

    @Test
    void thePortalMayRollOverToANewKeyOfEitherKind() throws JOSEException {
        assertThat(status(server.signed(citizen()))).isEqualTo(200);
        ECKey next = server.publish(ReadingServer.newKey());
        RSAKey rsa = server.publish(new RSAKeyGenerator(2048).keyID("rsa").generate());
        SignedJWT byRsa = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID("rsa").build(),
                citizen().build());
        byRsa.sign(new RSASSASigner(rsa));

        assertThat(status(ReadingServer.signed(citizen(), next, next.getKeyID())))
                .isEqualTo(200);
        assertThat(status(byRsa.serialize())).isEqualTo(200);
        assertThat(status(server.signed(citizen()))).isEqualTo(200);
    }

    @Test
    void keysAreNotFetchedInClearFromAnotherMachine() {
        assertThatThrownBy(() -> new PortalSettings(URI.create("http://portal.example"), "weather", null, null))
                .hasMessageContaining("by https or over loopback");
    }

    @Test
    void withoutAPortalNoIdentityCounts() {
        PortalIdentities none =
                new PortalIdentities(new PortalSettings(null, "weather", null, null), Clock.systemUTC());

        assertThatThrownBy(() -> none.verify(server.signed(citizen()))).hasMessage("identity-refused");
    }

    private int status(String jwt) {
        return server.get("/", "Ciconia-Identity", jwt).statusCode();
    }
}
