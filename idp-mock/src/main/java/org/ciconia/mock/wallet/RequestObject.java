package org.ciconia.mock.wallet;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.crypto.ECDSAVerifier;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.util.Base64;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jose.util.X509CertUtils;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A signed request, checked as OpenID4VP and HAIP tell a wallet to. */
record RequestObject(JWSObject token, JsonNode claims) {
    static final String TYPE = "oauth-authz-req+jwt";

    static RequestObject parse(String compact) {
        try {
            JWSObject token = JWSObject.parse(compact.strip());
            return new RequestObject(
                    token, JsonMapper.shared().readTree(token.getPayload().toBytes()));
        } catch (ParseException | JacksonException e) {
            throw invalid("a signed JWT as the request object", "something else");
        }
    }

    /** @param clientId as the link gave it */
    PresentationRequest verify(KnownNode node, String clientId, Instant now) {
        Refusal.unlessEqual(
                ErrorCode.REQUEST_INVALID,
                TYPE,
                String.valueOf(token.getHeader().getType()));
        X509Certificate signer = signerNamedBy(clientId);
        requireSignatureOf(signer);
        requireCurrent(signer, now);
        require("client_id", clientId);
        require("aud", "https://self-issued.me/v2");
        require("response_type", "vp_token");
        require("response_mode", "direct_post.jwt");
        return new PresentationRequest(
                node.url(),
                node.party(),
                signer.getSubjectX500Principal().getName(),
                clientId,
                node.requireResponseUri(text("response_uri")),
                text("nonce"),
                text("state"),
                encryptionKey(),
                cipher(),
                PidQuery.of(claims.path("dcql_query")));
    }

    private X509Certificate signerNamedBy(String clientId) {
        byte[] leaf = Optional.ofNullable(token.getHeader().getX509CertChain()).stream()
                .flatMap(List::stream)
                .findFirst()
                .map(Base64::decode)
                .orElseThrow(() -> invalid("the access certificate in x5c", "none"));
        Refusal.unlessEqual(ErrorCode.ISSUER_UNKNOWN, "x509_hash:" + Base64URL.encode(Crypto.sha256(leaf)), clientId);
        X509Certificate signer = Optional.ofNullable(X509CertUtils.parse(leaf))
                .orElseThrow(() -> invalid("the access certificate in x5c", "something else"));
        if (signer.getIssuerX500Principal().equals(signer.getSubjectX500Principal())) {
            throw invalid("an access certificate from an authority", "a self-signed one");
        }
        return signer;
    }

    private void requireSignatureOf(X509Certificate signer) {
        Refusal.unlessEqual(
                ErrorCode.ALGORITHM_NOT_ALLOWED,
                JWSAlgorithm.ES256.getName(),
                token.getHeader().getAlgorithm().getName());
        if (!(signer.getPublicKey() instanceof ECPublicKey key && isSignedBy(key))) {
            throw new Refusal(ErrorCode.SIGNATURE_INVALID, "the signature of the access certificate's key", "another");
        }
    }

    private boolean isSignedBy(ECPublicKey key) {
        try {
            return token.verify(new ECDSAVerifier(key));
        } catch (JOSEException e) {
            return false;
        }
    }

    private void requireCurrent(X509Certificate signer, Instant now) {
        if (now.isBefore(signer.getNotBefore().toInstant())
                || now.isAfter(signer.getNotAfter().toInstant())) {
            throw invalid("an access certificate that is valid now", "one that is not");
        }
        if (claims.path("exp").asLong(Long.MAX_VALUE) < now.getEpochSecond()) {
            throw new Refusal(ErrorCode.MESSAGE_EXPIRED, "a request object that is still valid", claims.path("exp"));
        }
    }

    private String encryptionKey() {
        JsonNode jwk = claims.at("/client_metadata/jwks/keys/0");
        try {
            ECKey key = ECKey.parse(jwk.toString());
            if (key.getCurve().equals(Curve.P_256)
                    && !key.isPrivate()
                    && key.getKeyID() != null
                    && jwk.path("alg").asString("").equals("ECDH-ES")) {
                return key.toJSONString();
            }
            throw invalid("a public P-256 key with a kid and the alg ECDH-ES", "another key");
        } catch (ParseException e) {
            throw invalid("an EC key in client_metadata.jwks", "none");
        }
    }

    private String cipher() {
        JsonNode listed = claims.at("/client_metadata/encrypted_response_enc_values_supported");
        return Stream.of("A256GCM", "A128GCM")
                .filter(cipher ->
                        listed.valueStream().anyMatch(one -> one.asString("").equals(cipher)))
                .findFirst()
                .orElseThrow(() -> invalid("A256GCM or A128GCM among the ciphers", listed));
    }

    private void require(String name, String expected) {
        if (!text(name).equals(expected)) {
            throw invalid("the " + name + " " + expected, text(name));
        }
    }

    private String text(String name) {
        JsonNode value = claims.path(name);
        if (!value.isString() || value.asString().isEmpty()) {
            throw invalid("a text as " + name, "none");
        }
        return value.asString();
    }

    private static Refusal invalid(String expected, Object actual) {
        return new Refusal(ErrorCode.REQUEST_INVALID, expected, actual);
    }
}
