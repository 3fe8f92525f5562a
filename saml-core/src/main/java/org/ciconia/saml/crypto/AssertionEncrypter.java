package org.ciconia.saml.crypto;

import java.io.ByteArrayInputStream;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import java.util.stream.IntStream;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.XMLConstants;
import org.apache.xml.security.encryption.EncryptedData;
import org.apache.xml.security.encryption.EncryptedKey;
import org.apache.xml.security.encryption.XMLCipher;
import org.apache.xml.security.encryption.params.ConcatKDFParams;
import org.apache.xml.security.encryption.params.KeyAgreementParameters;
import org.apache.xml.security.keys.KeyInfo;
import org.apache.xml.security.utils.EncryptionConstants;
import org.ciconia.identity.crypto.Brainpool;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Crypto;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Encrypts assertions with AES, under RSA-OAEP or ECDH-ES as the recipient's key decides. */
public final class AssertionEncrypter {

    private AssertionEncrypter() {}

    public static void addEncrypted(Xml response, Xml assertion, EncryptionKey recipient, CipherSuite suite) {
        Document document = response.dom().getOwnerDocument();
        String algorithm = recipient.choose(suite.ciphersWritten());
        SecretKey key = new SecretKeySpec(Crypto.randomBytes(bitsOf(algorithm) / 8), "AES");
        try {
            KeyInfo keyInfo = new KeyInfo(document);
            boolean rsa = recipient.certificate().getPublicKey() instanceof RSAPublicKey;
            keyInfo.add(rsa ? transported(document, key, recipient, suite) : agreed(document, key, recipient));
            XMLCipher cipher = XMLCipher.getInstance(algorithm);
            cipher.init(XMLCipher.ENCRYPT_MODE, key);
            cipher.getEncryptedData().setKeyInfo(keyInfo);
            EncryptedData data = cipher.encryptData(
                    document, Ns.XENC.uri() + "Element", new ByteArrayInputStream(assertion.bytes()));
            Xml encrypted = response.add(Ns.SAML, "EncryptedAssertion");
            encrypted.dom().appendChild(cipher.martial(document, data));
            encrypted.tree().forEach(element -> mendDeclarations(element.dom()));
        } catch (Exception e) {
            throw new IllegalStateException(
                    "Cannot encrypt for " + recipient.certificate().getSubjectX500Principal(), e);
        }
    }

    private static EncryptedKey transported(
            Document document, SecretKey key, EncryptionKey recipient, CipherSuite suite) throws Exception {
        String transport = recipient.choose(suite.keyTransports());
        boolean older = transport.equals(XMLCipher.RSA_OAEP);
        XMLCipher wrapper =
                older ? XMLCipher.getInstance(transport) : XMLCipher.getInstance(transport, null, XMLCipher.SHA256);
        wrapper.init(XMLCipher.WRAP_MODE, recipient.certificate().getPublicKey());
        EncryptedKey wrapped = wrapper.encryptKey(document, key, older ? null : EncryptionConstants.MGF1_SHA256, null);
        // The EU's node finds its key by this certificate, and tries no other.
        KeyInfo keyInfo = new KeyInfo(document);
        addCertificate(new Xml(keyInfo.getElement()), recipient);
        wrapped.setKeyInfo(keyInfo);
        return wrapped;
    }

    private static EncryptedKey agreed(Document document, SecretKey key, EncryptionKey recipient) throws Exception {
        String wrap = recipient.choose(CipherSuite.KEY_WRAPS);
        XMLCipher wrapper = XMLCipher.getInstance(wrap);
        wrapper.init(XMLCipher.WRAP_MODE, recipient.certificate().getPublicKey());
        ConcatKDFParams derivation = ConcatKDFParams.createBuilder(bitsOf(wrap), XMLCipher.SHA256)
                .algorithmID("0000")
                .partyUInfo("0000")
                .partyVInfo("0000")
                .build();
        KeyAgreementParameters agreement = new KeyAgreementParameters(
                KeyAgreementParameters.ActorType.ORIGINATOR, AssertionDecrypter.ECDH_ES, derivation);
        if (Brainpool.holds(recipient.certificate().getPublicKey())) {
            agreement.setOriginatorKeyPair(
                    Brainpool.pairLike(recipient.certificate().getPublicKey()));
        }
        EncryptedKey wrapped = wrapper.encryptKey(document, key, agreement, null);
        // Santuario leaves the recipient's KeyInfo empty, but other products need it to find their key.
        new Xml(wrapped.getKeyInfo().getElement())
                .inside(Ns.XENC, "AgreementMethod", Ns.XENC, "RecipientKeyInfo")
                .forEach(info -> addCertificate(info, recipient));
        return wrapped;
    }

    private static void addCertificate(Xml keyInfo, EncryptionKey recipient) {
        keyInfo.add(Ns.DS, "X509Data").add(Ns.DS, "X509Certificate", Certificates.base64(recipient.certificate()));
    }

    private static int bitsOf(String aesUri) {
        return Integer.parseInt(aesUri.substring(aesUri.indexOf("aes") + 3, aesUri.indexOf("aes") + 6));
    }

    /** Santuario 4.0.4 writes some declarations as plain attributes, over which no signature would verify. */
    private static void mendDeclarations(Element element) {
        NamedNodeMap attributes = element.getAttributes();
        List<Node> plain = IntStream.range(0, attributes.getLength())
                .mapToObj(attributes::item)
                .filter(attribute -> attribute.getLocalName() == null)
                .toList();
        for (Node attribute : plain) {
            String name = attribute.getNodeName();
            element.removeAttribute(name);
            element.setAttributeNS(
                    name.startsWith("xmlns") ? XMLConstants.XMLNS_ATTRIBUTE_NS_URI : null,
                    name,
                    attribute.getNodeValue());
        }
    }
}
