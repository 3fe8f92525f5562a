package org.ciconia.saml.crypto;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The only signature algorithms Ciconia knows. */
public enum SignatureAlgorithm {
    RSA_SHA256("2001/04/xmldsig-more#rsa-sha256", "SHA256withRSA"),
    RSA_SHA384("2001/04/xmldsig-more#rsa-sha384", "SHA384withRSA"),
    RSA_SHA512("2001/04/xmldsig-more#rsa-sha512", "SHA512withRSA"),
    RSA_PSS_SHA256("2007/05/xmldsig-more#sha256-rsa-MGF1", "RSASSA-PSS"),
    RSA_PSS_SHA384("2007/05/xmldsig-more#sha384-rsa-MGF1", "RSASSA-PSS"),
    RSA_PSS_SHA512("2007/05/xmldsig-more#sha512-rsa-MGF1", "RSASSA-PSS"),
    ECDSA_SHA256("2001/04/xmldsig-more#ecdsa-sha256", "SHA256withECDSA"),
    ECDSA_SHA384("2001/04/xmldsig-more#ecdsa-sha384", "SHA384withECDSA"),
    ECDSA_SHA512("2001/04/xmldsig-more#ecdsa-sha512", "SHA512withECDSA"),
    /** In no suite: only an older national IdP can be allowed it, by name. */
    RSA_SHA1("2000/09/xmldsig#rsa-sha1", "SHA1withRSA");

    private final String uri;
    private final String jcaName;

    SignatureAlgorithm(String path, String jcaName) {
        this.uri = "http://www.w3.org/" + path;
        this.jcaName = jcaName;
    }

    public static Optional<SignatureAlgorithm> ofUri(String uri) {
        return Arrays.stream(values())
                .filter(algorithm -> algorithm.uri.equals(uri))
                .findFirst();
    }

    /** Reads a name such as rsa-sha256, or a URI. */
    public static SignatureAlgorithm parse(String text) {
        return Arrays.stream(values())
                .filter(algorithm ->
                        algorithm.uri.equals(text) || algorithm.key().equalsIgnoreCase(text.replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is not one of "
                        + Arrays.stream(values()).map(SignatureAlgorithm::key).toList()));
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String uri() {
        return uri;
    }

    public boolean fits(Key key) {
        return key.getAlgorithm().equals(isEcdsa() ? "EC" : "RSA")
                || key.getAlgorithm().equals(jcaName);
    }

    public byte[] sign(byte[] content, Credential ours) {
        try {
            Signature signature = prepared(
                    ours.token() == null
                            ? Signature.getInstance(jcaName)
                            : Signature.getInstance(jcaName, ours.token()));
            signature.initSign(ours.key());
            signature.update(content);
            return signature.sign();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Cannot sign with " + this, e);
        }
    }

    /** Outside XML, products disagree on how an ECDSA signature is encoded, so both ways are read. */
    public boolean verifies(byte[] content, byte[] value, PublicKey key) {
        return verifies(jcaName, content, value, key)
                || (isEcdsa() && verifies(jcaName + "inP1363Format", content, value, key));
    }

    private boolean verifies(String name, byte[] content, byte[] value, PublicKey key) {
        try {
            Signature signature = prepared(Signature.getInstance(name));
            signature.initVerify(key);
            signature.update(content);
            return signature.verify(value);
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private boolean isEcdsa() {
        return jcaName.endsWith("ECDSA");
    }

    private Signature prepared(Signature signature) throws GeneralSecurityException {
        if (jcaName.endsWith("PSS")) {
            int bits = Integer.parseInt(name().substring(name().length() - 3));
            signature.setParameter(
                    new PSSParameterSpec("SHA-" + bits, "MGF1", new MGF1ParameterSpec("SHA-" + bits), bits / 8, 1));
        }
        return signature;
    }
}
