package org.ciconia.saml.crypto;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;

/** The only signature algorithms Ciconia knows. SHA-1 is not among them. */
public enum SignatureAlgorithm {
    RSA_SHA256("2001/04/xmldsig-more#rsa-sha256", "SHA256withRSA"),
    RSA_SHA384("2001/04/xmldsig-more#rsa-sha384", "SHA384withRSA"),
    RSA_SHA512("2001/04/xmldsig-more#rsa-sha512", "SHA512withRSA"),
    ECDSA_SHA256("2001/04/xmldsig-more#ecdsa-sha256", "SHA256withECDSA"),
    ECDSA_SHA384("2001/04/xmldsig-more#ecdsa-sha384", "SHA384withECDSA"),
    ECDSA_SHA512("2001/04/xmldsig-more#ecdsa-sha512", "SHA512withECDSA");

    private final String uri;
    private final String jcaName;

    SignatureAlgorithm(String path, String jcaName) {
        this.uri = "http://www.w3.org/" + path;
        this.jcaName = jcaName;
    }

    public String uri() {
        return uri;
    }

    public boolean fits(Key key) {
        return key.getAlgorithm().equals(jcaName.endsWith("ECDSA") ? "EC" : "RSA");
    }

    public byte[] sign(byte[] content, PrivateKey key) {
        try {
            Signature signature = Signature.getInstance(jcaName);
            signature.initSign(key);
            signature.update(content);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot sign with " + this, e);
        }
    }

    public boolean verifies(byte[] content, byte[] value, PublicKey key) {
        try {
            Signature signature = Signature.getInstance(jcaName);
            signature.initVerify(key);
            signature.update(content);
            return signature.verify(value);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
