package org.ciconia.wallet.request;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.util.Base64URL;
import java.security.interfaces.ECPublicKey;
import java.text.ParseException;
import java.time.Clock;
import java.util.List;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.model.Level;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.Schemes;
import org.ciconia.wallet.party.PidIssuer;
import org.ciconia.wallet.party.WalletScheme;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RequestObjectsTest {
    private static final Clock CLOCK = Clock.systemUTC();
    private static final Credential ACCESS = HandmadeWallet.accessKey(CLOCK);
    private static final PidIssuer ISSUER = Schemes.issuer("a", new KeyMaker(CLOCK).authority("Authority"), null, null);
    private static final WalletScheme SCHEME = Schemes.of(ISSUER);

    private final WalletRequest request = create();

    @Test
    void isSignedByTheCertificateWhoseHashIsTheClientId() throws Exception {
        JWSObject signed = sign(SCHEME, ACCESS);

        assertThat(signed.verify(
                        new ECDSAVerifier((ECPublicKey) ACCESS.certificate().getPublicKey())))
                .isTrue();
        assertThat(signed.getHeader().getType()).hasToString("oauth-authz-req+jwt");
        assertThat(ACCESS.chain()).hasSize(2);
        assertThat(signed.getHeader().getX509CertChain())
                .singleElement()
                .hasToString(Certificates.base64(ACCESS.certificate()));
        assertThat(signed.getPayload().toJSONObject())
                .containsEntry(
                        "client_id",
                        "x509_hash:"
                                + Base64URL.encode(
                                        Crypto.sha256(ACCESS.certificate().getEncoded())))
                .containsEntry("aud", "https://self-issued.me/v2")
                .containsEntry("response_type", "vp_token")
                .containsEntry("response_mode", "direct_post.jwt")
                .containsEntry("response_uri", "https://node.example.org/r")
                .doesNotContainKeys("redirect_uri", "verifier_info");
    }

    @Test
    void offersOnlyThePublicHalfOfAKeyThatNoOtherRequestHas() throws ParseException {
        JsonNode metadata = claims(SCHEME).path("client_metadata");
        WalletRequest other = create();

        assertThat(metadata.at("/jwks/keys/0").propertyNames())
                .containsExactlyInAnyOrder("kty", "crv", "x", "y", "kid", "use", "alg");
        assertThat(metadata.path("encrypted_response_enc_values_supported")).hasToString("[\"A128GCM\",\"A256GCM\"]");
        assertThat(List.of(request.key(), request.nonce(), request.state(), other.key(), other.nonce(), other.state()))
                .doesNotHaveDuplicates();
        assertThat(request.toString())
                .doesNotContain(request.nonce(), request.decryptionKey().getD().toString());
    }

    @Test
    void carriesTheRegistrationCertificate() throws ParseException {
        JsonNode info = claims(Schemes.of("DE", Level.HIGH, "a.b.c", ISSUER)).at("/verifier_info/0");

        assertThat(info.path("format").asString()).isEqualTo("registration_cert");
        assertThat(info.path("data").asString()).isEqualTo("a.b.c");
    }

    @Test
    void survivesBeingStoredAsJson() {
        JsonMapper json = JsonMapper.shared();

        assertThat(json.readValue(json.writeValueAsString(request), WalletRequest.class))
                .isEqualTo(request);
    }

    @Test
    void theLinkNamesUsAndTheRequest() {
        assertThat(request.link(SCHEME, "https://node.example.org/q"))
                .matches(
                        "haip-vp://\\?client_id=x509_hash%3A[\\w-]{43}&request_uri=https%3A%2F%2Fnode.example.org%2Fq");
    }

    private static WalletRequest create() {
        return WalletRequest.create(
                SCHEME, Schemes.requiring(Attribute.AGE_OVER), ACCESS, "https://node.example.org/r");
    }

    private JsonNode claims(WalletScheme scheme) throws ParseException {
        return JsonMapper.shared().readTree(sign(scheme, ACCESS).getPayload().toString());
    }

    private JWSObject sign(WalletScheme scheme, Credential key) throws ParseException {
        return JWSObject.parse(new RequestObjects(CLOCK)
                .sign(request, scheme, key, CLOCK.instant().plusSeconds(300)));
    }
}
