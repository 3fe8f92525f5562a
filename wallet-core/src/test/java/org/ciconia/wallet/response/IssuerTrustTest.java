package org.ciconia.wallet.response;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.model.Attribute;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.testkit.HandmadeWallet;
import org.ciconia.wallet.Schemes;
import org.ciconia.wallet.party.PidIssuer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IssuerTrustTest extends WithWallet {
    private static final String CLAIM = HandmadeWallet.IDENTIFYING_CLAIM;
    private static final KeyMaker LONG_AGO = new KeyMaker(Clock.offset(CLOCK, Duration.ofDays(-4 * 365)));

    @Test
    void aChainMayPassThroughAnIntermediateAndAnyLinkMayBeTheAnchor() throws Exception {
        Credential intermediate = issued(true, KeyUsage.keyCertSign);
        Credential signer = KEYS.forMetadata("Signer", intermediate);

        for (Credential anchor : List.of(wallet.authority, intermediate, signer)) {
            PidIssuer issuer = new PidIssuer("a", List.of(anchor.certificate()), null, null, CLAIM);
            wallet.statusSigner = signer;
            assertThat(exchange(issuer).with(a -> a.signedBy(signer)).identity().first(Attribute.IDENTIFIER))
                    .contains("1:a:T22000129");
        }
    }

    @ParameterizedTest
    @CsvSource({"RSA, 2048, PS256", "EC, 384, ES384"})
    void anIssuerMaySignItsPidsAndListsWithAnotherKindOfKey(String type, int bits, String algorithm) throws Exception {
        Credential signer = issued(pair(type, bits), false, KeyUsage.digitalSignature);
        wallet.statusSigner = signer;
        Exchange exchange = exchange().with(a -> a.signedBy(signer));

        assertThat(exchange.answer.header).containsEntry("alg", algorithm);
        assertThat(exchange.identity().first(Attribute.GIVEN_NAME)).contains("Erika");
    }

    @Test
    void onceASignerIsNamedOnlyItOrTheStatusSignerMaySignTheList() {
        String name = "CN=Invented PID provider";
        PidIssuer both = new PidIssuer("a", List.of(wallet.authority.certificate()), name, "CN=Lists", CLAIM);
        Credential lists = KEYS.forMetadata("Lists", wallet.authority);
        wallet.statusSigner = lists;

        assertThat(exchange().identity().attributes()).hasSize(3);
        assertThat(exchange(both).identity().attributes()).hasSize(3);
        assertThat(exchange(Schemes.issuer("a", wallet.authority, name, CLAIM)).refusal())
                .hasMessageStartingWith("pid-status-unknown")
                .hasMessageContaining("statusSigner");
        assertThat(exchange(both).with(a -> a.signedBy(lists)).refusal().error())
                .isEqualTo(ErrorCode.PID_ISSUER_UNTRUSTED);
    }

    @Test
    void aSignerCannotCertifyAnotherEvenIfItIsTheAnchor() {
        Credential below = KEYS.forMetadata("Below", wallet.signer);

        assertUntrusted(wallet.authority, below, "a valid chain");
        assertUntrusted(wallet.signer, below, "a valid chain");
    }

    @Test
    void aSelfSignedSignerIsRefusedEvenIfItIsTheAnchor() {
        assertUntrusted(wallet.authority, wallet.authority, "self-signed");
    }

    @Test
    void signerAndAnchorMustBothBeValidNow() {
        Credential old = LONG_AGO.authority("Old authority");

        assertUntrusted(wallet.authority, LONG_AGO.forMetadata("Old", wallet.authority), "valid now");
        assertUntrusted(old, KEYS.forMetadata("New", old), "current anchor");
    }

    @Test
    void aKeyThatIsNotForSigningIsRefused() throws Exception {
        assertUntrusted(wallet.authority, issued(false, KeyUsage.keyAgreement), "digitalSignature");
    }

    @Test
    void theSignersNameTellsApartIssuersThatShareAnAnchor() {
        PidIssuer ours = Schemes.issuer("ours", wallet.authority, "cn=Invented PID provider", CLAIM);
        PidIssuer other = Schemes.issuer("other", wallet.authority, "CN=Another provider", CLAIM);
        PidIssuer any = Schemes.issuer("any", wallet.authority, null, CLAIM);

        assertThat(exchange(other, ours).identity().first(Attribute.IDENTIFIER)).contains("4:ours:T22000129");
        assertThat(exchange(other).refusal())
                .hasMessageContainingAll(
                        "pid-issuer-untrusted: expected the signer",
                        "CN=Another provider",
                        "got CN=Invented PID provider");
        assertThat(exchange(ours, any).refusal()).hasMessageContaining("one that fits [ours, any]");
    }

    @Test
    void anotherCountrysIssuerCannotSpeakForThisOne() {
        try (HandmadeWallet french = new HandmadeWallet(CLOCK, "FR")) {
            assertThat(exchange().with(a -> a.signedBy(french.signer)).refusal().error())
                    .isEqualTo(ErrorCode.PID_ISSUER_UNTRUSTED);
        }
    }

    @Test
    void anIssuerWithoutAnIdentifyingClaimGivesNoIdentifier() {
        Exchange exchange = exchange(
                Schemes.issuer("numbered", KEYS.authority("Other"), null, CLAIM),
                Schemes.issuer("plain", wallet.authority, null, null));

        assertThat(exchange.refusal().error()).isEqualTo(ErrorCode.SUBJECT_UNUSABLE);
    }

    private void assertUntrusted(Credential anchor, Credential signer, String why) {
        Refusal refusal = exchange(Schemes.issuer("a", anchor, null, CLAIM))
                .with(a -> a.signedBy(signer))
                .refusal();
        assertThat(refusal.error()).isEqualTo(ErrorCode.PID_ISSUER_UNTRUSTED);
        assertThat(refusal).hasMessageContaining(why);
    }

    private Credential issued(boolean authority, int usage) throws Exception {
        return issued(pair("EC", 256), authority, usage);
    }

    private static KeyPair pair(String type, int bits) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(type);
        generator.initialize(bits);
        return generator.generateKeyPair();
    }

    private Credential issued(KeyPair own, boolean authority, int usage) throws IOException {
        X509Certificate root = wallet.authority.certificate();
        byte[] certificate = new JcaX509v3CertificateBuilder(
                        root,
                        BigInteger.TWO,
                        root.getNotBefore(),
                        root.getNotAfter(),
                        new X500Principal("CN=Issued"),
                        own.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(authority))
                .addExtension(Extension.keyUsage, true, new KeyUsage(usage))
                .build(KeyMaker.signerOf(wallet.authority))
                .getEncoded();
        return new Credential(own.getPrivate(), List.of(Certificates.decode(certificate), root));
    }
}
