package org.ciconia.saml.crypto;

import java.security.cert.X509Certificate;
import java.security.interfaces.RSAPublicKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.xml.security.encryption.XMLCipher;
import org.apache.xml.security.utils.EncryptionConstants;
import org.ciconia.saml.xml.Ns;
import org.ciconia.saml.xml.Xml;

/** A key to encrypt for, with the methods that its metadata lists. */
public record EncryptionKey(X509Certificate certificate, List<String> methods) {
    /** As we publish a key of our own. The older form of OAEP comes last, for eIDAS 1.2 and for ordinary products. */
    public static EncryptionKey offering(X509Certificate certificate) {
        List<String> methods = new ArrayList<>(Suite.GCM);
        if (certificate.getPublicKey() instanceof RSAPublicKey) {
            methods.addAll(List.of(XMLCipher.RSA_OAEP_11, XMLCipher.RSA_OAEP));
        } else {
            methods.add(AssertionOpener.ECDH_ES);
            methods.addAll(Suite.KEY_WRAPS);
        }
        return new EncryptionKey(certificate, methods);
    }

    public void addMethodsTo(Xml keyDescriptor) {
        for (String uri : methods) {
            Xml method = keyDescriptor.add(Ns.MD, "EncryptionMethod").set("Algorithm", uri);
            if (uri.equals(XMLCipher.RSA_OAEP_11)) {
                // Without these two it would mean SHA-1, which we refuse from today's eIDAS nodes.
                method.add(Ns.DS, "DigestMethod").set("Algorithm", XMLCipher.SHA256);
                method.add(Ns.XENC11, "MGF").set("Algorithm", EncryptionConstants.MGF1_SHA256);
            }
        }
    }

    /** The first of ours that it lists, or our first if it lists none of them. */
    String choose(List<String> ours) {
        return ours.stream().filter(methods::contains).findFirst().orElse(ours.get(0));
    }
}
