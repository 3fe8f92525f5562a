package org.ciconia.wallet.request;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.nimbusds.jose.EncryptionMethod;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.crypto.impl.ECDSA;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.oidc.keys.Signatures;
import org.ciconia.wallet.credential.Pid;
import org.ciconia.wallet.party.WalletScheme;

/** Writes the signed request that a wallet fetches, as OpenID4VP 1.0 and its high assurance profile HAIP demand. */
public record RequestObjects(Clock clock) {
    public static final String MEDIA_TYPE = "application/oauth-authz-req+jwt";

    /** OpenID4VP's name for a wallet whose metadata the verifier has not fetched. */
    private static final String ANY_WALLET = "https://self-issued.me/v2";

    private static final int ES256_BYTES = 64;

    /** @param access the key for which the request was created */
    public String sign(WalletRequest request, WalletScheme scheme, Credential access, Instant expires) {
        String signed = encode(header(access)) + "." + encode(claims(request, scheme, expires));
        try {
            // Our own signer also works with a key that never leaves its device.
            byte[] signature = SignatureAlgorithm.ECDSA_SHA256.sign(signed.getBytes(US_ASCII), access);
            return signed + "." + Base64URL.encode(ECDSA.transcodeSignatureToConcat(signature, ES256_BYTES));
        } catch (JOSEException e) {
            throw new IllegalStateException("The access key is not on P-256", e);
        }
    }

    /** HAIP forbids the root in the chain. */
    private static Map<String, Object> header(Credential access) {
        Stream<X509Certificate> intermediates = access.chain().stream()
                .skip(1)
                .filter(one -> !one.getSubjectX500Principal().equals(one.getIssuerX500Principal()));
        return Map.of(
                "alg", "ES256",
                "typ", "oauth-authz-req+jwt",
                "x5c",
                        Stream.concat(Stream.of(access.certificate()), intermediates)
                                .map(Certificates::base64)
                                .toList());
    }

    private Map<String, Object> claims(WalletRequest request, WalletScheme scheme, Instant expires) {
        Map<String, Object> claims = new LinkedHashMap<>();
        claims.put("client_id", request.clientId());
        claims.put("aud", ANY_WALLET);
        claims.put("iat", clock.instant().getEpochSecond());
        claims.put("exp", expires.getEpochSecond());
        claims.put("response_type", "vp_token");
        claims.put("response_mode", "direct_post.jwt");
        claims.put("response_uri", request.responseUri());
        claims.put("nonce", request.nonce());
        claims.put("state", request.state());
        claims.put("dcql_query", request.query());
        claims.put("client_metadata", clientMetadata(request));
        Optional.ofNullable(scheme.registrationCertificate())
                .ifPresent(data ->
                        claims.put("verifier_info", List.of(Map.of("format", "registration_cert", "data", data))));
        return claims;
    }

    private static Map<String, Object> clientMetadata(WalletRequest request) {
        List<String> algorithms =
                Signatures.ALLOWED.stream().map(JWSAlgorithm::getName).toList();
        return Map.of(
                "jwks",
                Map.of("keys", List.of(request.decryptionKey().toPublicJWK().toJSONObject())),
                "encrypted_response_enc_values_supported",
                WalletRequest.CIPHERS.stream().map(EncryptionMethod::getName).toList(),
                "vp_formats_supported",
                Map.of(Pid.FORMAT, Map.of("sd-jwt_alg_values", algorithms, "kb-jwt_alg_values", algorithms)));
    }

    private static Base64URL encode(Map<String, Object> json) {
        return Base64URL.encode(JSONObjectUtils.toJSONString(json));
    }
}
