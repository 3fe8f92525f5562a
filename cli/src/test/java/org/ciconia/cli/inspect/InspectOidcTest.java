package org.ciconia.cli.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.cli.CommandRun;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Level;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command makes of OpenID Connect's tokens and documents, with no server. */
class InspectOidcTest {
    private static final Credential KEY = new KeyMaker(Clock.systemUTC()).onCurve("signer");
    private static final String CLIENT = """
        {"client_id": "shop", "redirect_uris": ["https://shop.example/back"], "client_secret": "an invented secret"}""";

    @TempDir
    Path folder;

    @Test
    void aTokenIsExplainedAndVerifiedByCertificateOrKeySet() throws Exception {
        String token = signed();
        String certificate = file("signer.pem", Certificates.pem(KEY.certificate()));
        String keySet = file("keys.json", new JWKSet(JWK.parse(KEY.certificate())).toString());

        CommandRun words =
                inspect("Bearer " + token.substring(0, 40) + "\r\n" + token.substring(40), "--trust", certificate);

        assertThat(words.out())
                .contains(
                        "A JWT from https://op.example",
                        "Level: high",
                        "Verifies against",
                        "given_name: Ana",
                        "It expired at 2001-09-09T01:46:40Z");
        assertThat(words.exit()).isZero();
        assertThat(inspect("{\"id_token\": \"" + token + "\"}", "--trust", keySet)
                        .exit())
                .isZero();
    }

    @Test
    void anotherKeyDoesNotVerifyIt() throws Exception {
        CommandRun run = inspect(
                signed(),
                "--trust",
                file(
                        "other.pem",
                        Certificates.pem(
                                new KeyMaker(Clock.systemUTC()).onCurve("other").certificate())));

        assertThat(run.out()).contains("signature-invalid");
        assertThat(run.exit()).isEqualTo(1);
    }

    @Test
    void anUnsignedTokenCannotCallItselfTrusted() throws Exception {
        String token = Base64URL.encode("{\"alg\":\"none\"}") + "."
                + Base64URL.encode("{\"trusted\":true,\"exp\":1e999,\"a\":\"\\u001b[2J\"}") + ".";

        CommandRun run = inspect(token, "--trust", file("signer.pem", Certificates.pem(KEY.certificate())));

        assertThat(run.out()).contains("jwt-unsigned", "exp must be a number").doesNotContain("\u001b");
        assertThat(run.exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        eyJhbGciOiJSU0EtT0FFUCJ9.a.b.c.d                       | encrypted-jwt         | jwt-encrypted          | 0
        eyJhbGciOiJub25lIn0.e30                                | unreadable            | oidc-unreadable        | 1
        {"issuer": "https://op.example"}                       | discovery             | discovery-invalid      | 0
        {"client_id": "shop"}                                  | client                | client-invalid         | 0
        {"other": 1}                                           | unreadable            | oidc-unreadable        | 1
        https://op.example/auth?client_id=a&response_type=code | authorization-request | authorization-invalid  | 0
        https://op.example/auth?client_id=%zz                  | unreadable            | oidc-unreadable        | 1
        """)
    void eachKindIsNamed(String input, String kind, String finding, int exit) throws IOException {
        CommandRun run = inspect(input, "--json");

        assertThat(run.json().get("kind").asString()).isEqualTo(kind);
        assertThat(run.json().at("/findings/0/code").asString()).isEqualTo(finding);
        assertThat(run.exit()).isEqualTo(exit);
    }

    @Test
    void aClientsSecretIsNotPrinted() throws IOException {
        assertThat(inspect(CLIENT).out())
                .contains("client_id: shop", "Nothing was found wrong")
                .doesNotContain("invented");
    }

    @Test
    void aClientIsCheckedOnlyWithItsProfile() throws IOException {
        String client = file("client.json", "\uFEFF" + CLIENT);

        assertThat(CommandRun.run(List.of("sp", "check", client, "--offline")).out())
                .contains("--profile oidc");
        assertThat(CommandRun.run(List.of("sp", "check", client, "--offline", "--profile", "oidc"))
                        .out())
                .contains("Nothing was found wrong");
        assertThat(CommandRun.run(List.of("sp", "add", client)).err()).contains("--profile oidc");
    }

    private static String signed() throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.ES256).keyID("one").build(),
                new JWTClaimsSet.Builder()
                        .issuer("https://op.example")
                        .claim("exp", 1_000_000_000)
                        .claim("acr", Level.HIGH.uri())
                        .claim("given_name", "Ana")
                        .build());
        token.sign(new ECDSASigner(KEY.key(), Curve.P_256));
        return token.serialize();
    }

    private String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    private CommandRun inspect(String input, String... options) throws IOException {
        return CommandRun.run(Stream.concat(Stream.of("inspect", file("input", input)), Stream.of(options))
                .toList());
    }
}
