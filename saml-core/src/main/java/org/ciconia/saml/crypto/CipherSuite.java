package org.ciconia.saml.crypto;

import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.xml.security.encryption.XMLCipher;
import org.apache.xml.security.utils.EncryptionConstants;
import org.ciconia.identity.crypto.Brainpool;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;

/** The cryptography that is allowed with a party. */
public enum CipherSuite {
    /** What ordinary products do. CBC is read, and never written. */
    ORDINARY,
    /** The same, for a service that may be sent CBC. */
    ORDINARY_WRITING_CBC,
    /** The same without any CBC, between nodes that do not speak eIDAS. */
    ORDINARY_WITHOUT_CBC,
    /** eIDAS up to version 1.2, which differs from today's only in allowing SHA-1 inside RSA-OAEP. */
    EIDAS_1_2,
    /** The eIDAS cryptographic requirements, version 1.4. */
    EIDAS;

    public static final List<String> DIGESTS =
            List.of(XMLCipher.SHA256, "http://www.w3.org/2001/04/xmldsig-more#sha384", XMLCipher.SHA512);

    static final List<String> GCM = List.of(XMLCipher.AES_256_GCM, XMLCipher.AES_128_GCM, XMLCipher.AES_192_GCM);
    static final List<String> CBC = List.of(XMLCipher.AES_256, XMLCipher.AES_128, XMLCipher.AES_192);
    static final List<String> KEY_WRAPS = List.of(XMLCipher.AES_256_KeyWrap, XMLCipher.AES_128_KeyWrap);

    private static final List<String> GCM_THEN_CBC =
            Stream.concat(GCM.stream(), CBC.stream()).toList();
    private static final Set<String> UP_TO_1_2 = Set.of("1.0", "1.1", "1.2");

    /** For a node that lists these eIDAS versions. One that lists a later version, or none, is held to today's rules. */
    public static CipherSuite ofEidas(List<String> versions) {
        return !versions.isEmpty() && UP_TO_1_2.containsAll(versions) ? EIDAS_1_2 : EIDAS;
    }

    public List<SignatureAlgorithm> signatures() {
        return isEidas() ? SignatureAlgorithm.EIDAS : SignatureAlgorithm.ORDINARY;
    }

    public int leastRsaBits() {
        return isEidas() ? 3072 : 2048;
    }

    List<String> ciphersRead() {
        return this == ORDINARY || this == ORDINARY_WRITING_CBC ? GCM_THEN_CBC : GCM;
    }

    /** Preferred first. */
    List<String> ciphersWritten() {
        return this == ORDINARY_WRITING_CBC ? GCM_THEN_CBC : GCM;
    }

    /** Preferred first. Some ordinary products read only the older form of OAEP. */
    List<String> keyTransports() {
        return this == EIDAS ? List.of(XMLCipher.RSA_OAEP_11) : List.of(XMLCipher.RSA_OAEP, XMLCipher.RSA_OAEP_11);
    }

    private boolean isEidas() {
        return this == EIDAS || this == EIDAS_1_2;
    }

    /** A key to encrypt for, with the methods that its metadata lists. */
    public record EncryptionKey(X509Certificate certificate, List<String> methods) {
        /** One of our own keys as we publish it. The older form of OAEP comes last, for eIDAS 1.2 and ordinary products. */
        public static EncryptionKey offering(X509Certificate certificate) {
            List<String> methods = new ArrayList<>(CipherSuite.GCM);
            if (certificate.getPublicKey() instanceof RSAPublicKey) {
                methods.addAll(List.of(XMLCipher.RSA_OAEP_11, XMLCipher.RSA_OAEP));
            } else {
                methods.add(AssertionDecrypter.ECDH_ES);
                methods.addAll(CipherSuite.KEY_WRAPS);
            }
            return new EncryptionKey(certificate, methods);
        }

        public boolean isOnNistCurve() {
            return certificate.getPublicKey() instanceof ECPublicKey key && !Brainpool.holds(key);
        }

        public void addMethodsTo(Xml keyDescriptor) {
            for (String uri : methods) {
                Xml method = keyDescriptor.add(Ns.MD, "EncryptionMethod").set("Algorithm", uri);
                if (uri.equals(XMLCipher.RSA_OAEP_11)) {
                    // Without a DigestMethod and an MGF, OAEP would mean SHA-1, which we refuse from today's eIDAS
                    // nodes.
                    method.add(Ns.DS, "DigestMethod").set("Algorithm", XMLCipher.SHA256);
                    method.add(Ns.XENC11, "MGF").set("Algorithm", EncryptionConstants.MGF1_SHA256);
                }
            }
        }

        /** Picks the first of our methods that the metadata lists, or our first if it lists none of them. */
        String choose(List<String> ours) {
            return ours.stream().filter(methods::contains).findFirst().orElse(ours.get(0));
        }
    }
}
