package org.ciconia.mock.wallet;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.util.Base64;
import com.nimbusds.jose.util.Base64URL;
import java.security.PrivateKey;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.Crypto;

/** Signs with ES256, which is all that HAIP requires. */
final class Jws {
    private Jws() {}

    /** The header has the signer's certificate, and not its authority's. */
    static String signAs(Credential signer, String type, Map<String, Object> claims) {
        return sign(
                header(type).x509CertChain(List.of(new Base64(Certificates.base64(signer.certificate())))),
                claims,
                signer.key());
    }

    static String sign(PrivateKey key, String type, Map<String, Object> claims) {
        return sign(header(type), claims, key);
    }

    static String digest(String text) {
        return Base64URL.encode(Crypto.sha256(text)).toString();
    }

    private static JWSHeader.Builder header(String type) {
        return new JWSHeader.Builder(JWSAlgorithm.ES256).type(new JOSEObjectType(type));
    }

    private static String sign(JWSHeader.Builder header, Map<String, Object> claims, PrivateKey key) {
        JWSObject token = new JWSObject(header.build(), new Payload(claims));
        try {
            token.sign(new ECDSASigner(key, Curve.P_256));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }
}
