package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertPathValidator;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.spec.ECGenParameterSpec;
import java.time.Clock;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Set;
import javax.crypto.KeyAgreement;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.ciconia.identity.crypto.Brainpool;
import org.ciconia.identity.crypto.Brainpool.Curve;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.crypto.SignatureAlgorithm.Trust;
import org.ciconia.saml.crypto.CipherSuite.EncryptionKey;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.saml.xml.XmlGate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code AlgorithmsTest} checks the same operations against xmlsec and OpenSSL. */
class BrainpoolTest {
    private static final Provider THEIRS = new BouncyCastleProvider();
    private static final XmlGate GATE = new XmlGate(100_000, 64);
    private static final byte[] QUERY = "SAMLRequest=abc".getBytes(UTF_8);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1"})
    void aKeyFromAFileSignsAndDecrypts(String curve) throws Exception {
        key(curve).write(folder.resolve("key.pem"));
        Credential key = Credential.read(folder.resolve("key.pem"));
        Xml response = sealedFor(key).set("ID", "_r");
        XmlSignatures.sign(response, new Signer(key, SignatureAlgorithm.ECDSA_SHA512));

        Xml received = GATE.message(response.bytes());

        XmlSignatures.verify(received, new Trust(key.chain(), CipherSuite.EIDAS.signatures()));
        assertThat(open(received, key).text()).isEqualTo("secret");
        assertThat(Certificates.keyOf(key.certificate())).endsWith(" on " + curve);
        Trust another = new Trust(key(curve).chain(), CipherSuite.EIDAS.signatures());
        assertThatThrownBy(() -> XmlSignatures.verify(received, another)).hasMessageStartingWith("signature-invalid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHA256withECDSA", "SHA256withPLAIN-ECDSA"})
    void theSignatureOfAQueryIsReadInBothEncodings(String encoding) throws Exception {
        Credential key = key("brainpoolP256r1");
        Signature signature = Signature.getInstance(encoding, THEIRS);
        signature.initSign(key.key());
        signature.update(QUERY);
        byte[] value = signature.sign();

        var publicKey = key.certificate().getPublicKey();
        assertThat(SignatureAlgorithm.ECDSA_SHA256.verifies(QUERY, value, publicKey))
                .isTrue();
        assertThat(SignatureAlgorithm.ECDSA_SHA256.verifies(new byte[1], value, publicKey))
                .isFalse();
    }

    @Test
    void theJdkChecksAChain() throws Exception {
        Credential authority = key("brainpoolP384r1");
        Credential signer = certified(pair("brainpoolP256r1"), "CN=signer", authority.key());
        PKIXParameters parameters = new PKIXParameters(Set.of(new TrustAnchor(authority.certificate(), null)));
        parameters.setRevocationEnabled(false);

        CertPathValidator.getInstance("PKIX")
                .validate(CertificateFactory.getInstance("X.509").generateCertPath(signer.chain()), parameters);

        assertThatThrownBy(() -> signer.certificate()
                        .verify(key("brainpoolP384r1").certificate().getPublicKey()))
                .isInstanceOf(SignatureException.class);
    }

    @Test
    void aSendersPointOffTheCurveIsRefused() throws Exception {
        Credential key = key("brainpoolP256r1");
        Xml response = GATE.message(sealedFor(key).bytes());
        Xml point = response.tree().stream()
                .filter(element -> element.name().equals("PublicKey"))
                .findFirst()
                .orElseThrow();
        byte[] bytes = Base64.getMimeDecoder().decode(point.text());
        bytes[bytes.length - 1] ^= 1;
        point.dom().setTextContent(Base64.getEncoder().encodeToString(bytes));

        assertThatThrownBy(() -> open(response, key)).hasMessageStartingWith("decryption-failed");
    }

    @Test
    void aTwistedCurveIsNotTakenForItsSibling() throws Exception {
        assertThat(Curve.of(pair("brainpoolP256t1").getPublic())).isEmpty();
    }

    @Test
    void aNistKeyStaysWithTheFasterProviders() throws Exception {
        Credential key = new KeyMaker(Clock.systemUTC()).onCurve("nist");
        Signature signature = Signature.getInstance("SHA256withECDSA");
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");

        signature.initSign(key.key());
        agreement.init(key.key());

        assertThat(List.of(
                        signature.getProvider().getName(),
                        agreement.getProvider().getName()))
                .isSubsetOf("AmazonCorrettoCryptoProvider", "SunEC");
        assertThat(Brainpool.verifierOf(key.certificate().getPublicKey()) instanceof BouncyCastleProvider)
                .isFalse();
    }

    private static Xml sealedFor(Credential key) {
        Xml response = Xml.root(Ns.SAMLP, "Response");
        Xml assertion = Xml.root(Ns.SAML, "Assertion")
                .set("ID", "_a")
                .set("Version", "2.0")
                .set("IssueInstant", Instant.now());
        assertion.add(Ns.SAML, "Issuer", "secret");
        AssertionEncrypter.addEncrypted(
                response, assertion, new EncryptionKey(key.certificate(), List.of()), CipherSuite.EIDAS);
        return response;
    }

    private static Xml open(Xml response, Credential key) {
        return new AssertionDecrypter(List.of(key.key()), GATE)
                .decrypt(response.require(Ns.SAML, "EncryptedAssertion"), CipherSuite.EIDAS, true);
    }

    private static Credential key(String curve) throws Exception {
        KeyPair pair = pair(curve);
        return certified(pair, "CN=authority", pair.getPrivate());
    }

    private static KeyPair pair(String curve) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC", THEIRS);
        generator.initialize(new ECGenParameterSpec(curve));
        return generator.generateKeyPair();
    }

    private static Credential certified(KeyPair pair, String subject, PrivateKey issuer) throws Exception {
        Instant now = Instant.now();
        byte[] encoded = new JcaX509v3CertificateBuilder(
                        new X500Principal("CN=authority"),
                        BigInteger.ONE,
                        Date.from(now.minusSeconds(600)),
                        Date.from(now.plusSeconds(600)),
                        new X500Principal(subject),
                        pair.getPublic())
                .build(new JcaContentSignerBuilder("SHA256withECDSA")
                        .setProvider(THEIRS)
                        .build(issuer))
                .getEncoded();
        return new Credential(pair.getPrivate(), List.of(Certificates.decode(encoded)));
    }
}
