package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.Key;
import java.security.PrivateKey;
import java.security.interfaces.ECKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.apache.xml.security.encryption.XMLCipher;
import org.apache.xml.security.exceptions.XMLSecurityException;
import org.apache.xml.security.utils.EncryptionConstants;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.xml.SamlSchema;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/**
 * Decrypts assertions.
 *
 * @param keys ours
 */
public record AssertionDecrypter(List<PrivateKey> keys, XmlGate gate) {
    static final String ECDH_ES = EncryptionConstants.ALGO_ID_KEYAGREEMENT_ECDH_ES;

    /** Each wrapped key costs a private-key operation, so their number is bounded. */
    private static final int MOST_WRAPPED_KEYS = 4;

    private static final List<String> MASKS =
            List.of(EncryptionConstants.MGF1_SHA256, EncryptionConstants.MGF1_SHA384, EncryptionConstants.MGF1_SHA512);

    /**
     * @param verified whether a signature covers the cipher text, without which CBC would be an oracle
     * @return an assertion that is valid against the schema
     */
    public Xml decrypt(Xml encryptedAssertion, CipherSuite suite, boolean verified) {
        requireAllowed(encryptedAssertion, suite, verified);
        Xml data = encryptedAssertion.require(Ns.XENC, "EncryptedData");
        for (Xml wrapped : wrappedKeysOf(data, encryptedAssertion)) {
            for (PrivateKey key : keysOfItsKind(wrapped)) {
                Optional<byte[]> plain = plainText(data, wrapped, key);
                if (plain.isPresent()) {
                    return assertionIn(inNamespacesOf(encryptedAssertion, plain.get()));
                }
            }
        }
        throw new Refusal(
                ErrorCode.DECRYPTION_FAILED, "an assertion encrypted for a key in our metadata", "one that none opens");
    }

    private List<PrivateKey> keysOfItsKind(Xml wrappedKey) {
        boolean agreed = agreementIn(wrappedKey).isPresent();
        return keys.stream().filter(key -> key instanceof ECKey == agreed).toList();
    }

    private static Optional<Xml> agreementIn(Xml wrappedKey) {
        return wrappedKey.child(Ns.DS, "KeyInfo").flatMap(info -> info.child(Ns.XENC, "AgreementMethod"));
    }

    public static void requireAllowed(Xml encryptedAssertion, CipherSuite suite, boolean verified) {
        refuseIndirection(encryptedAssertion);
        Xml data = encryptedAssertion.require(Ns.XENC, "EncryptedData");
        Xml cipher = data.require(Ns.XENC, "EncryptionMethod");
        XmlSignatures.requireOneOf(suite.ciphersRead(), cipher);
        if (!verified && CipherSuite.CBC.contains(cipher.requireAttribute("Algorithm"))) {
            throw new Refusal(
                    ErrorCode.RESPONSE_UNSIGNED,
                    "a signed response around an assertion in CBC",
                    "an unsigned response");
        }
        wrappedKeysOf(data, encryptedAssertion).forEach(wrapped -> requireAllowedKey(wrapped, suite));
    }

    /** Every fault gives the same refusal, because differences would tell an attacker about the plain text. */
    private Xml assertionIn(byte[] decrypted) {
        try {
            Xml assertion = gate.message(decrypted).require(Ns.SAML, "Assertion");
            SamlSchema.require(assertion);
            return assertion;
        } catch (Refusal fault) {
            throw new Refusal(ErrorCode.ASSERTION_UNREADABLE, "a valid assertion after decrypting", fault.getMessage());
        }
    }

    private static void refuseIndirection(Xml encrypted) {
        if (encrypted.tree().stream()
                .anyMatch(e -> e.is(Ns.XENC, "CipherReference") || e.name().equals("Transforms"))) {
            throw new Refusal(ErrorCode.DECRYPTION_FAILED, "cipher text in the message", "a reference or transform");
        }
    }

    /** An EncryptedKey may stand inside the EncryptedData or beside it. A RetrievalMethod is never followed. */
    private static List<Xml> wrappedKeysOf(Xml data, Xml encryptedAssertion) {
        List<Xml> found = Stream.concat(
                        data.inside(Ns.DS, "KeyInfo", Ns.XENC, "EncryptedKey").stream(),
                        encryptedAssertion.children(Ns.XENC, "EncryptedKey").stream())
                .toList();
        if (found.isEmpty() || found.size() > MOST_WRAPPED_KEYS) {
            throw new Refusal(
                    ErrorCode.DECRYPTION_FAILED, "1 to " + MOST_WRAPPED_KEYS + " EncryptedKey elements", found.size());
        }
        return found;
    }

    private static void requireAllowedKey(Xml wrappedKey, CipherSuite suite) {
        Xml method = wrappedKey.require(Ns.XENC, "EncryptionMethod");
        Optional<Xml> agreement = agreementIn(wrappedKey);
        if (agreement.isPresent()) {
            XmlSignatures.requireOneOf(CipherSuite.KEY_WRAPS, method);
            XmlSignatures.requireOneOf(List.of(ECDH_ES), agreement.get());
            Xml derivation = agreement.get().require(Ns.XENC11, "KeyDerivationMethod");
            XmlSignatures.requireOneOf(List.of(EncryptionConstants.ALGO_ID_KEYDERIVATION_CONCATKDF), derivation);
            XmlSignatures.requireOneOf(
                    CipherSuite.DIGESTS,
                    derivation.require(Ns.XENC11, "ConcatKDFParams").require(Ns.DS, "DigestMethod"));
            return;
        }
        XmlSignatures.requireOneOf(suite.keyTransports(), method);
        if (suite == CipherSuite.EIDAS) {
            XmlSignatures.requireOneOf(CipherSuite.DIGESTS, declared(method, Ns.DS, "DigestMethod"));
            XmlSignatures.requireOneOf(MASKS, declared(method, Ns.XENC11, "MGF"));
        }
    }

    private static Xml declared(Xml method, Ns ns, String name) {
        return method.child(ns, name)
                .orElseThrow(() -> new Refusal(
                        ErrorCode.ALGORITHM_NOT_ALLOWED, "an OAEP " + name + " with SHA-2", "none, which means SHA-1"));
    }

    private static Optional<byte[]> plainText(Xml data, Xml wrappedKey, PrivateKey ours) {
        try {
            XMLCipher unwrapper = XMLCipher.getInstance();
            unwrapper.init(XMLCipher.UNWRAP_MODE, ours);
            String algorithm = data.require(Ns.XENC, "EncryptionMethod").requireAttribute("Algorithm");
            Key key = unwrapper.decryptKey(
                    unwrapper.loadEncryptedKey(
                            withoutEmptyBitStrings(wrappedKey).dom()),
                    algorithm);
            XMLCipher cipher = XMLCipher.getInstance();
            cipher.init(XMLCipher.DECRYPT_MODE, key);
            return Optional.of(cipher.decryptToByteArray(data.dom()));
        } catch (XMLSecurityException | RuntimeException e) {
            return Optional.empty();
        }
    }

    /** In a key derivation, "00" is a bit string of no bits. Santuario 4.0.4 takes it only as an absent attribute. */
    private static Xml withoutEmptyBitStrings(Xml wrappedKey) {
        Xml copy = new Xml((Element) wrappedKey.dom().cloneNode(true));
        for (Xml element : copy.tree()) {
            Stream.of("AlgorithmID", "PartyUInfo", "PartyVInfo", "SuppPubInfo", "SuppPrivInfo")
                    .filter(name -> element.dom().getAttribute(name).equals("00"))
                    .forEach(element.dom()::removeAttribute);
        }
        return copy;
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
        // Some products encrypt a whole document, with its declaration.
        String assertion = new String(fragment, UTF_8).replaceFirst("^\\s*<\\?xml\\s[^>]*>", "");
        return xml.append('>')
                .append(assertion)
                .append("</decrypted>")
                .toString()
                .getBytes(UTF_8);
    }
}
