package org.ciconia.mock.saml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.PublicKey;
import java.util.List;
import java.util.stream.Stream;
import org.apache.xml.security.algorithms.SignatureAlgorithm;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.opensaml.saml.saml2.core.AuthnRequest;
import org.opensaml.saml.security.impl.SAMLSignatureProfileValidator;
import org.opensaml.security.SecurityException;
import org.opensaml.security.credential.BasicCredential;
import org.opensaml.xmlsec.crypto.XMLSigningUtil;
import org.opensaml.xmlsec.signature.Signature;
import org.opensaml.xmlsec.signature.support.SignatureConstants;
import org.opensaml.xmlsec.signature.support.SignatureException;
import org.opensaml.xmlsec.signature.support.SignatureValidator;
import org.opensaml.xmlsec.signature.support.impl.SignatureAlgorithmValidator;
import org.w3c.dom.Document;

/** Verifies a request with the keys and algorithms that its sender is registered for. OpenSAML alone would take any algorithm. */
final class RequestSignatures {
    private static final List<String> DIGESTS = List.of(
            SignatureConstants.ALGO_ID_DIGEST_SHA256,
            SignatureConstants.ALGO_ID_DIGEST_SHA384,
            SignatureConstants.ALGO_ID_DIGEST_SHA512);
    private static final List<String> CANONICALISATIONS = List.of(
            SignatureConstants.ALGO_ID_C14N_EXCL_OMIT_COMMENTS, SignatureConstants.ALGO_ID_C14N_EXCL_WITH_COMMENTS);

    private RequestSignatures() {}

    static void verify(Received received, Trust trust) {
        Received.QuerySignature query = received.querySignature();
        if (query == null) {
            verifyEnveloped(received.request(), trust);
            return;
        }
        byte[] content = query.signed().getBytes(UTF_8);
        byte[] value = Bindings.base64("Signature", query.value());
        Document document = OpenSaml.marshal(received.request()).getOwnerDocument();
        trust.requireSignedByOne(
                trust.allowed(query.algorithm()),
                key -> verifies(query.algorithm(), content, value, key)
                        || verifiesAsInXml(document, query.algorithm(), content, value, key));
    }

    private static void verifyEnveloped(AuthnRequest request, Trust trust) {
        Signature signature = request.getSignature();
        if (signature == null) {
            throw new Refusal(ErrorCode.SIGNATURE_MISSING, "a signature on the AuthnRequest", null);
        }
        var algorithm = trust.allowed(signature.getSignatureAlgorithm());
        if (!CANONICALISATIONS.contains(signature.getCanonicalizationAlgorithm())) {
            throw new Refusal(
                    ErrorCode.ALGORITHM_NOT_ALLOWED,
                    "one of " + CANONICALISATIONS,
                    signature.getCanonicalizationAlgorithm());
        }
        try {
            new SAMLSignatureProfileValidator().validate(signature);
        } catch (SignatureException | RuntimeException e) {
            throw new Refusal(
                    ErrorCode.SIGNATURE_MISPLACED,
                    "an enveloped signature over the AuthnRequest alone",
                    e.getMessage());
        }
        try {
            List<String> allowed =
                    Stream.concat(Stream.of(algorithm.uri()), DIGESTS.stream()).toList();
            new SignatureAlgorithmValidator(allowed, List.of()).validate(signature);
        } catch (SignatureException e) {
            throw new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, "a digest among " + DIGESTS, e.getMessage());
        }
        trust.requireSignedByOne(algorithm, key -> verifies(signature, key));
    }

    private static boolean verifies(Signature signature, PublicKey key) {
        try {
            SignatureValidator.validate(signature, new BasicCredential(key));
            return true;
        } catch (SignatureException | RuntimeException e) {
            // Bad base64 and odd structure are reported with unchecked exceptions.
            return false;
        }
    }

    private static boolean verifies(String algorithm, byte[] content, byte[] value, PublicKey key) {
        try {
            return XMLSigningUtil.verifyWithURI(new BasicCredential(key), algorithm, value, content);
        } catch (SecurityException e) {
            return false;
        }
    }

    /** For what OpenSAML 4 lacks outside XML: RSA-PSS, and ECDSA as two bare numbers, which some products send. */
    private static boolean verifiesAsInXml(
            Document document, String algorithm, byte[] content, byte[] value, PublicKey key) {
        try {
            SignatureAlgorithm verifier = new SignatureAlgorithm(document, algorithm);
            verifier.initVerify(key);
            verifier.update(content);
            return verifier.verify(value);
        } catch (XMLSecurityException | RuntimeException e) {
            return false;
        }
    }
}
