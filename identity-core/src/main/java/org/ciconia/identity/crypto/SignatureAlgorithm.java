package org.ciconia.identity.crypto;

import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.identity.problem.Refusal;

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
    /** SHA-1 belongs to no suite. The operator can allow it by name, for an older national IdP only. */
    RSA_SHA1("2000/09/xmldsig#rsa-sha1", "SHA1withRSA");

    /** What ordinary products use, and the part of it that eIDAS allows. */
    public static final List<SignatureAlgorithm> ORDINARY = List.copyOf(EnumSet.range(RSA_SHA256, ECDSA_SHA512));

    public static final List<SignatureAlgorithm> EIDAS = List.copyOf(EnumSet.range(RSA_PSS_SHA256, ECDSA_SHA512));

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
                .orElseThrow(() -> new InvalidInput("'" + text + "' is not one of "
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

    /** One of our keys, with the algorithm that a party accepts from it. */
    public record Signer(Credential credential, SignatureAlgorithm algorithm) {
        /** The first of our keys for which the party accepts an algorithm. */
        public static Signer choose(List<Credential> ours, List<SignatureAlgorithm> accepted) {
            return ours.stream()
                    .flatMap(key -> accepted.stream()
                            .filter(algorithm -> algorithm.fits(key.key()))
                            .map(algorithm -> new Signer(key, algorithm)))
                    .findFirst()
                    .orElseThrow(() -> new InvalidInput(
                            "none of " + accepted + " works with a signing key of ours that is long enough"));
        }

        public byte[] sign(byte[] content) {
            return algorithm.sign(content, credential);
        }
    }

    /** The keys and algorithms that one party is registered to sign with. A key inside a message counts for nothing. */
    public record Trust(List<X509Certificate> certificates, List<SignatureAlgorithm> algorithms) {
        public SignatureAlgorithm allowed(String uri) {
            return algorithms.stream()
                    .filter(algorithm -> algorithm.uri().equals(uri))
                    .findFirst()
                    .orElseThrow(() -> new Refusal(ErrorCode.ALGORITHM_NOT_ALLOWED, "one of " + algorithms, uri));
        }

        public void requireSignedByOne(SignatureAlgorithm algorithm, Predicate<PublicKey> verifies) {
            if (certificates.stream()
                    .map(X509Certificate::getPublicKey)
                    .filter(algorithm::fits)
                    .noneMatch(verifies)) {
                throw new Refusal(
                        ErrorCode.SIGNATURE_INVALID,
                        "a signature by one of " + certificates.size() + " registered keys",
                        "another key's, or content changed after signing");
            }
        }
    }
}
