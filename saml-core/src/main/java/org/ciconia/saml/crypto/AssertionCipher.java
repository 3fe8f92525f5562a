package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.security.Key;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import javax.xml.XMLConstants;
import org.apache.xml.security.encryption.EncryptedData;
import org.apache.xml.security.encryption.XMLCipher;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.apache.xml.security.keys.KeyInfo;
import org.ciconia.saml.problem.Problem;
import org.ciconia.saml.problem.Refusal;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.XmlGate;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Encrypts and decrypts assertions. Decrypt only inside a verified response: that is what makes CBC safe to read. */
public final class AssertionCipher {
    /** What we write, and ask for in metadata. This OAEP form is the one that every product reads. */
    public static final List<String> PREFERRED = List.of(XMLCipher.AES_256_GCM, XMLCipher.RSA_OAEP);

    private static final Set<String> KEY_TRANSPORTS = Set.of(XMLCipher.RSA_OAEP, XMLCipher.RSA_OAEP_11);
    private static final Set<String> CIPHERS = Set.of(
            XMLCipher.AES_128_GCM,
            XMLCipher.AES_192_GCM,
            XMLCipher.AES_256_GCM,
            XMLCipher.AES_128,
            XMLCipher.AES_192,
            XMLCipher.AES_256);

    static {
        Crypto.start();
    }

    private AssertionCipher() {}

    /** Adds the assertion to the response, readable only by the holder of the certificate's key. */
    public static void addEncrypted(Xml response, Xml assertion, X509Certificate recipient) {
        Document document = response.dom().getOwnerDocument();
        SecretKey key = new SecretKeySpec(Crypto.randomBytes(32), "AES");
        try {
            XMLCipher wrapper = XMLCipher.getInstance(XMLCipher.RSA_OAEP);
            wrapper.init(XMLCipher.WRAP_MODE, recipient.getPublicKey());
            KeyInfo keyInfo = new KeyInfo(document);
            keyInfo.add(wrapper.encryptKey(document, key));

            XMLCipher cipher = XMLCipher.getInstance(XMLCipher.AES_256_GCM);
            cipher.init(XMLCipher.ENCRYPT_MODE, key);
            cipher.getEncryptedData().setKeyInfo(keyInfo);
            EncryptedData data = cipher.encryptData(
                    document, Ns.XENC.uri() + "Element", new ByteArrayInputStream(assertion.bytes()));
            response.add(Ns.SAML, "EncryptedAssertion").dom().appendChild(cipher.martial(document, data));
        } catch (Exception e) {
            throw new IllegalStateException("Cannot encrypt for " + recipient.getSubjectX500Principal(), e);
        }
    }

    public static Xml decrypt(Xml encryptedAssertion, List<Credential> keys, XmlGate gate) {
        refuseIndirection(encryptedAssertion);
        Xml data = encryptedAssertion.require(Ns.XENC, "EncryptedData");
        Xml wrappedKey = wrappedKeyOf(data, encryptedAssertion);
        XmlSignatures.requireOneOf(CIPHERS, data.require(Ns.XENC, "EncryptionMethod"));
        XmlSignatures.requireOneOf(KEY_TRANSPORTS, wrappedKey.require(Ns.XENC, "EncryptionMethod"));
        byte[] plain = keys.stream()
                .flatMap(key -> open(data, wrappedKey, key).stream())
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Problem.DECRYPTION_FAILED,
                        "an assertion encrypted for a key in our metadata",
                        "one that none opens"));
        return gate.message(inNamespacesOf(encryptedAssertion, plain)).require(Ns.SAML, "Assertion");
    }

    private static void refuseIndirection(Xml encrypted) {
        if (encrypted.tree().stream()
                .anyMatch(e -> e.is(Ns.XENC, "CipherReference") || e.name().equals("Transforms"))) {
            throw new Refusal(Problem.DECRYPTION_FAILED, "cipher text in the message", "a reference or transform");
        }
    }

    /** Inside the data or beside it. A RetrievalMethod is never followed. */
    private static Xml wrappedKeyOf(Xml data, Xml encryptedAssertion) {
        return data.child(Ns.DS, "KeyInfo")
                .flatMap(info -> info.child(Ns.XENC, "EncryptedKey"))
                .or(() -> encryptedAssertion.child(Ns.XENC, "EncryptedKey"))
                .orElseThrow(() -> new Refusal(Problem.DECRYPTION_FAILED, "an EncryptedKey", null));
    }

    private static Optional<byte[]> open(Xml data, Xml wrappedKey, Credential ours) {
        try {
            XMLCipher unwrapper = XMLCipher.getInstance();
            unwrapper.init(XMLCipher.UNWRAP_MODE, ours.key());
            String algorithm = data.require(Ns.XENC, "EncryptionMethod").requireAttribute("Algorithm");
            Key key = unwrapper.decryptKey(unwrapper.loadEncryptedKey(wrappedKey.dom()), algorithm);

            XMLCipher cipher = XMLCipher.getInstance();
            cipher.init(XMLCipher.DECRYPT_MODE, key);
            return Optional.of(cipher.decryptToByteArray(data.dom()));
        } catch (XMLSecurityException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** Decrypted text may use prefixes that were declared around the place where it stood. */
    private static byte[] inNamespacesOf(Xml place, byte[] fragment) {
        Map<String, String> declarations = new HashMap<>();
        for (Node node = place.dom(); node instanceof Element; node = node.getParentNode()) {
            NamedNodeMap attributes = node.getAttributes();
            for (int i = 0; i < attributes.getLength(); i++) {
                Node attribute = attributes.item(i);
                if (XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())) {
                    declarations.putIfAbsent(attribute.getNodeName(), attribute.getNodeValue());
                }
            }
        }
        StringBuilder xml = new StringBuilder("<decrypted");
        declarations.forEach((name, uri) -> xml.append(" %s=\"%s\""
                .formatted(name, uri.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;"))));
        return xml.append('>')
                .append(new String(fragment, UTF_8))
                .append("</decrypted>")
                .toString()
                .getBytes(UTF_8);
    }
}
