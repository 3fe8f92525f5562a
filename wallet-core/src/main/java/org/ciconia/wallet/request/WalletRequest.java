package org.ciconia.wallet.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWEAlgorithm;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.KeyUse;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jose.util.Base64URL;
import java.net.URLEncoder;
import java.text.ParseException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.model.LoginRequest.Requirements;
import org.ciconia.identity.model.WebUrls;
import org.ciconia.wallet.party.WalletScheme;

/**
 * One attempt at a wallet. It holds only texts, lists and maps, so it can be stored as JSON.
 *
 * @param key the private JWK for which the wallet encrypts its answer. It serves this request alone.
 * @param query in DCQL
 */
public record WalletRequest(
        String clientId, String responseUri, String nonce, String state, String key, Map<String, Object> query) {
    public static final JWEAlgorithm KEY_AGREEMENT = JWEAlgorithm.ECDH_ES;
    public static final List<EncryptionMethod> CIPHERS = List.of(EncryptionMethod.A128GCM, EncryptionMethod.A256GCM);

    /**
     * @param access the key that will sign it
     * @throws Refusal if no PID of the scheme could meet the requirements
     */
    public static WalletRequest create(WalletScheme scheme, Requirements asked, Credential access, String responseUri) {
        Map<String, Object> query = Query.of(scheme, asked);
        return new WalletRequest(
                clientIdOf(access), responseUri, Crypto.randomToken(), Crypto.randomToken(), newKey(), query);
    }

    /** HAIP knows a verifier by the hash of its certificate, so this changes with every renewal. */
    public static String clientIdOf(Credential access) {
        return "x509_hash:" + Base64URL.encode(HexFormat.of().parseHex(Certificates.fingerprint(access.certificate())));
    }

    /** What opens the wallet, as a link or a QR code. */
    public String link(WalletScheme scheme, String requestUri) {
        return WebUrls.withQuery(
                scheme.link(),
                "client_id=" + URLEncoder.encode(clientId, UTF_8) + "&request_uri="
                        + URLEncoder.encode(requestUri, UTF_8));
    }

    public ECKey decryptionKey() {
        try {
            return ECKey.parse(key);
        } catch (ParseException e) {
            throw new IllegalStateException("The request's own key cannot be read");
        }
    }

    /** The names under which a wallet may answer. */
    public List<String> queryIds() {
        return ((List<?>) query.getOrDefault("credentials", List.of()))
                .stream()
                        .map(credential -> String.valueOf(((Map<?, ?>) credential).get("id")))
                        .toList();
    }

    @Override
    public String toString() {
        return "WalletRequest of " + clientId;
    }

    private static String newKey() {
        try {
            return new ECKeyGenerator(Curve.P_256)
                    .keyUse(KeyUse.ENCRYPTION)
                    .algorithm(KEY_AGREEMENT)
                    .keyIDFromThumbprint(true)
                    .generate()
                    .toJSONString();
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
    }
}
