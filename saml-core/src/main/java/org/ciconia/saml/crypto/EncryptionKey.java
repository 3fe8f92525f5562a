package org.ciconia.saml.crypto;

import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.xml.security.encryption.XMLCipher;

/** A key to encrypt for, with the methods that its metadata lists. */
public record EncryptionKey(X509Certificate certificate, List<String> methods) {
    /** As we publish a key of our own. */
    public static EncryptionKey offering(X509Certificate certificate) {
        List<String> methods = new ArrayList<>(Suite.GCM.subList(0, 2));
        methods.addAll(
                certificate.getPublicKey() instanceof RSAPublicKey
                        ? List.of(XMLCipher.RSA_OAEP_11, XMLCipher.RSA_OAEP)
                        : List.of(AssertionOpener.ECDH_ES, XMLCipher.AES_256_KeyWrap, XMLCipher.AES_128_KeyWrap));
        return new EncryptionKey(certificate, methods);
    }

    /** The first of ours that it lists, or our first if it lists none of them. */
    String choose(List<String> ours) {
        return ours.stream().filter(methods::contains).findFirst().orElse(ours.get(0));
    }
}
