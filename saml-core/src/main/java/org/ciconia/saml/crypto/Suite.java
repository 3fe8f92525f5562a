package org.ciconia.saml.crypto;

import java.util.EnumSet;
import java.util.List;
import org.apache.xml.security.encryption.XMLCipher;

/** The cryptography that a profile allows. */
public enum Suite {
    /** What ordinary products do. */
    ORDINARY,
    /** The eIDAS cryptographic requirements, version 1.4. */
    EIDAS;

    public static final List<String> DIGESTS =
            List.of(XMLCipher.SHA256, "http://www.w3.org/2001/04/xmldsig-more#sha384", XMLCipher.SHA512);

    static final List<String> GCM = List.of(XMLCipher.AES_256_GCM, XMLCipher.AES_128_GCM, XMLCipher.AES_192_GCM);
    static final List<String> CBC = List.of(XMLCipher.AES_256, XMLCipher.AES_128, XMLCipher.AES_192);
    static final List<String> KEY_WRAPS = List.of(XMLCipher.AES_256_KeyWrap, XMLCipher.AES_128_KeyWrap);

    public List<SignatureAlgorithm> signatures() {
        return List.copyOf(EnumSet.range(
                this == EIDAS ? SignatureAlgorithm.RSA_PSS_SHA256 : SignatureAlgorithm.RSA_SHA256,
                SignatureAlgorithm.ECDSA_SHA512));
    }

    public int leastRsaBits() {
        return this == EIDAS ? 3072 : 2048;
    }

    /** Preferred first. Some ordinary products read only the older form of OAEP. */
    List<String> keyTransports() {
        return this == EIDAS ? List.of(XMLCipher.RSA_OAEP_11) : List.of(XMLCipher.RSA_OAEP, XMLCipher.RSA_OAEP_11);
    }
}
