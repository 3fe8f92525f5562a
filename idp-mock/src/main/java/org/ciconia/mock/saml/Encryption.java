package org.ciconia.mock.saml;

import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Provider;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.ECGenParameterSpec;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.XMLConstants;
import org.apache.xml.security.encryption.XMLCipher;
import org.apache.xml.security.encryption.params.ConcatKDFParams;
import org.apache.xml.security.encryption.params.KeyAgreementParameters;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.opensaml.core.xml.io.UnmarshallingException;
import org.opensaml.saml.saml2.core.Assertion;
import org.opensaml.saml.saml2.core.EncryptedAssertion;
import org.opensaml.security.credential.BasicCredential;
import org.opensaml.security.x509.BasicX509Credential;
import org.opensaml.xmlsec.encryption.EncryptedData;
import org.opensaml.xmlsec.encryption.EncryptedKey;
import org.opensaml.xmlsec.encryption.RecipientKeyInfo;
import org.opensaml.xmlsec.encryption.support.DataEncryptionParameters;
import org.opensaml.xmlsec.encryption.support.Encrypter;
import org.opensaml.xmlsec.encryption.support.EncryptionConstants;
import org.opensaml.xmlsec.encryption.support.EncryptionException;
import org.opensaml.xmlsec.encryption.support.KeyEncryptionParameters;
import org.opensaml.xmlsec.encryption.support.RSAOAEPParameters;
import org.opensaml.xmlsec.signature.KeyInfo;
import org.opensaml.xmlsec.signature.support.SignatureConstants;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Encrypts an assertion with the methods that the recipient's metadata lists. Each list here has the preferred one first. */
final class Encryption {
    private static final List<String> CIPHERS = List.of(
            XMLCipher.AES_256_GCM,
            XMLCipher.AES_128_GCM,
            XMLCipher.AES_192_GCM,
            XMLCipher.AES_256,
            XMLCipher.AES_128,
            XMLCipher.AES_192);
    /** Some products read only the older form of OAEP. */
    private static final List<String> TRANSPORTS = List.of(XMLCipher.RSA_OAEP, XMLCipher.RSA_OAEP_11);

    private static final List<String> WRAPS =
            List.of(XMLCipher.AES_256_KeyWrap, XMLCipher.AES_128_KeyWrap, XMLCipher.AES_192_KeyWrap);

    private Encryption() {}

    static EncryptedAssertion of(Assertion assertion, EncryptionKey recipient) {
        Document document = OpenSaml.marshal(assertion).getOwnerDocument();
        String cipher = choose(CIPHERS, recipient, uri -> uri.endsWith("-gcm") || uri.endsWith("-cbc"));
        SecretKey key = new SecretKeySpec(Crypto.randomBytes(bitsOf(cipher) / 8), "AES");
        DataEncryptionParameters parameters = new DataEncryptionParameters();
        parameters.setAlgorithm(cipher);
        parameters.setEncryptionCredential(new BasicCredential(key));
        try {
            KeyInfo info = OpenSaml.build(KeyInfo.class, KeyInfo.DEFAULT_ELEMENT_NAME);
            boolean rsa = recipient.certificate().getPublicKey() instanceof RSAPublicKey;
            info.getEncryptedKeys().add(rsa ? transported(key, recipient, document) : agreed(key, recipient, document));
            EncryptedData data = new Encrypter().encryptElement(assertion, parameters);
            data.setKeyInfo(info);
            EncryptedAssertion encrypted =
                    OpenSaml.build(EncryptedAssertion.class, EncryptedAssertion.DEFAULT_ELEMENT_NAME);
            encrypted.setEncryptedData(data);
            return encrypted;
        } catch (EncryptionException | XMLSecurityException | GeneralSecurityException | UnmarshallingException e) {
            throw new IllegalStateException(
                    "Cannot encrypt for " + recipient.certificate().getSubjectX500Principal(), e);
        }
    }

    private static EncryptedKey transported(SecretKey key, EncryptionKey recipient, Document document)
            throws EncryptionException {
        KeyEncryptionParameters parameters = new KeyEncryptionParameters();
        parameters.setAlgorithm(choose(TRANSPORTS, recipient, uri -> uri.contains("#rsa-")));
        parameters.setEncryptionCredential(new BasicX509Credential(recipient.certificate()));
        parameters.setKeyInfoGenerator(credential -> OpenSaml.keyInfo(List.of(recipient.certificate())));
        if (parameters.getAlgorithm().equals(XMLCipher.RSA_OAEP_11)) {
            parameters.setRSAOAEPParameters(new RSAOAEPParameters(
                    SignatureConstants.ALGO_ID_DIGEST_SHA256, EncryptionConstants.ALGO_ID_MGF1_SHA256, null));
        }
        return new Encrypter().encryptKey(key, parameters, document);
    }

    /** OpenSAML 4.0.1 has no ECDH-ES, so Santuario, the library beneath it, wraps the key. */
    private static EncryptedKey agreed(SecretKey key, EncryptionKey recipient, Document document)
            throws XMLSecurityException, GeneralSecurityException, UnmarshallingException {
        String wrap = choose(WRAPS, recipient, uri -> uri.contains("#kw-"));
        XMLCipher wrapper = XMLCipher.getInstance(wrap);
        wrapper.init(XMLCipher.WRAP_MODE, recipient.certificate().getPublicKey());
        KeyAgreementParameters agreement = new KeyAgreementParameters(
                KeyAgreementParameters.ActorType.ORIGINATOR,
                org.apache.xml.security.utils.EncryptionConstants.ALGO_ID_KEYAGREEMENT_ECDH_ES,
                ConcatKDFParams.createBuilder(bitsOf(wrap), XMLCipher.SHA256)
                        .algorithmID("0000")
                        .partyUInfo("0000")
                        .partyVInfo("0000")
                        .build());
        agreement.setOriginatorKeyPair(
                pairOnCurveOf((ECPublicKey) recipient.certificate().getPublicKey()));
        Element element = wrapper.martial(document, wrapper.encryptKey(document, key, agreement, null));
        OpenSaml.tree(element).forEach(Encryption::mendAttributes);
        EncryptedKey wrapped = (EncryptedKey) OpenSaml.unmarshal(element);
        RecipientKeyInfo named = OpenSaml.build(RecipientKeyInfo.class, RecipientKeyInfo.DEFAULT_ELEMENT_NAME);
        named.getX509Datas().add(OpenSaml.x509Data(List.of(recipient.certificate())));
        wrapped.getKeyInfo().getAgreementMethods().get(0).setRecipientKeyInfo(named);
        return wrapped;
    }

    /** The JDK makes no keys on Brainpool curves. */
    private static KeyPair pairOnCurveOf(ECPublicKey key) throws GeneralSecurityException {
        AlgorithmParameters curve = AlgorithmParameters.getInstance("EC", Curves.PROVIDER);
        curve.init(key.getParams());
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC", Curves.PROVIDER);
        generator.initialize(curve.getParameterSpec(ECGenParameterSpec.class));
        return generator.generateKeyPair();
    }

    /** Bouncy Castle is slow to load, so it loads only when an EC key first appears. */
    private static final class Curves {
        static final Provider PROVIDER = new BouncyCastleProvider();
    }

    /** Santuario 4.0.4 sets some attributes without a namespace, and OpenSAML cannot read those. */
    private static void mendAttributes(Element element) {
        NamedNodeMap all = element.getAttributes();
        for (Node attribute :
                IntStream.range(0, all.getLength()).mapToObj(all::item).toList()) {
            if (attribute.getLocalName() == null) {
                String name = attribute.getNodeName();
                element.removeAttribute(name);
                element.setAttributeNS(
                        name.startsWith("xmlns") ? XMLConstants.XMLNS_ATTRIBUTE_NS_URI : null,
                        name,
                        attribute.getNodeValue());
            }
        }
    }

    /** A recipient that lists no method of this kind takes any. */
    private static String choose(List<String> ours, EncryptionKey recipient, Predicate<String> ofKind) {
        List<String> theirs = recipient.methods().stream().filter(ofKind).toList();
        return ours.stream()
                .filter(uri -> theirs.isEmpty() || theirs.contains(uri))
                .findFirst()
                .orElseThrow(() ->
                        new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, "an EncryptionMethod among " + ours, theirs));
    }

    private static int bitsOf(String aesUri) {
        int at = aesUri.indexOf("aes") + "aes".length();
        return Integer.parseInt(aesUri.substring(at, at + 3));
    }
}
