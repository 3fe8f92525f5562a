package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ciconia.saml.crypto.BareCipher.ASSERTION;
import static org.ciconia.saml.crypto.BareCipher.GATE;
import static org.ciconia.saml.crypto.BareCipher.XENC;
import static org.ciconia.saml.crypto.BareCipher.XENC11;
import static org.ciconia.saml.crypto.Partners.OURS;
import static org.ciconia.saml.crypto.Partners.THEIRS;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathBuilder;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertStore;
import java.security.cert.CollectionCertStoreParameters;
import java.security.cert.PKIXBuilderParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509CertSelector;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.zip.Deflater;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Limits;
import org.ciconia.identity.problem.ErrorCode;
import org.ciconia.identity.problem.Refusal;
import org.ciconia.saml.binding.HttpBindings;
import org.ciconia.saml.binding.SamlMessage;
import org.ciconia.saml.crypto.BareCipher.Transport;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test does what the European Commission's node was seen to do. */
class EuNodeTest {
    private static final String VERSIONS_OF_2_9 = "1.4 1.3 1.2";
    private static final String VERSIONS_OF_2_6 = "1.2 1.1";
    private static final String GCM = XENC11 + "aes256-gcm";
    private static final NodeFacts FACTS = new NodeFacts(new Country("DE"), List.of(), null);
    private static final SamlParty TODAYS = Partners.node(VERSIONS_OF_2_9, VERSIONS_OF_2_9);
    private static final SamlParty OLDER = Partners.node(VERSIONS_OF_2_6, VERSIONS_OF_2_6);

    @Test
    void itFindsItsKeyByTheCertificateInTheEncryptedKey() throws GeneralSecurityException {
        for (SamlParty node : List.of(TODAYS, OLDER)) {
            Xml data = Partners.sealedFor(node);

            assertThat(XmlSignatures.certificatesInKeyInfo(
                            BareCipher.wrappedKeyOf(data).require(Ns.DS, "KeyInfo")))
                    .containsExactly(THEIRS.certificate());
            assertThat(BareCipher.open(data, THEIRS)).contains(">them<");
        }
    }

    @Test
    void eachRoleGoesByItsOwnVersions() throws GeneralSecurityException {
        SamlParty oldProxy = Partners.node(VERSIONS_OF_2_6, VERSIONS_OF_2_9);
        SamlParty oldConnector = Partners.node(VERSIONS_OF_2_9, VERSIONS_OF_2_6);

        assertThat(accepts(oldProxy, GCM, Transport.OLDER)).isTrue();
        assertThat(accepts(oldConnector, GCM, Transport.OLDER)).isFalse();
        assertThat(transportTo(oldProxy)).isEqualTo(Transport.NEWER);
        assertThat(transportTo(oldConnector)).isEqualTo(Transport.OLDER);
    }

    @ParameterizedTest
    @ValueSource(strings = {VERSIONS_OF_2_9, "1.3 1.2", "1.2 2.0", ""})
    void onlyANodeOfVersion12MayUseSha1InOaep(String versions) throws GeneralSecurityException {
        SamlParty node = Partners.node(versions, versions);

        assertThat(accepts(node, GCM, Transport.NEWER)).isTrue();
        assertThat(accepts(node, GCM, Transport.OLDER)).isFalse();
        assertThat(accepts(node, GCM, new Transport(Transport.NEWER.uri(), "SHA-1")))
                .isFalse();
    }

    @Test
    void weAdvertiseTheEncryptionThatWeAcceptAndNoOther() throws GeneralSecurityException {
        List<Xml> advertised = named(
                "EncryptionMethod",
                writer(new KeyRing(List.of(OURS), List.of(OURS))).nodeAsSp(FACTS));
        List<String> accepted = new ArrayList<>();
        for (String bits : List.of("128", "192", "256")) {
            for (String cipher : List.of(XENC11 + "aes" + bits + "-gcm", XENC + "aes" + bits + "-cbc")) {
                boolean fromToday = accepts(TODAYS, cipher, Transport.NEWER);
                assertThat(accepts(OLDER, cipher, Transport.OLDER)).isEqualTo(fromToday);
                if (fromToday) {
                    accepted.add(cipher);
                }
            }
        }
        List<Transport> transports = advertised.stream()
                .map(Transport::in)
                .filter(one -> one.uri().contains("rsa"))
                .toList();

        assertThat(algorithms(advertised))
                .filteredOn(uri -> !uri.contains("rsa"))
                .containsExactlyInAnyOrderElementsOf(accepted);
        assertThat(transports).containsExactly(Transport.NEWER, Transport.OLDER);
        assertThat(accepts(TODAYS, GCM, transports.get(0))).isTrue();
        assertThat(accepts(OLDER, GCM, transports.get(0))).isTrue();
        assertThat(accepts(OLDER, GCM, transports.get(1))).isTrue();
        assertThat(accepts(OLDER, GCM, new Transport(XENC + "rsa-1_5", "SHA-1")))
                .isFalse();
    }

    @Test
    void weAdvertiseTheSignaturesThatWeAcceptAndNoOthers() {
        MetadataWriter writer = writer(new KeyRing(List.of(OURS), List.of(OURS)));
        for (byte[] metadata : List.of(writer.nodeAsIdp(FACTS), writer.nodeAsSp(FACTS))) {
            for (SamlParty node : List.of(TODAYS, OLDER)) {
                assertThat(algorithms(named("SigningMethod", metadata)))
                        .containsExactlyInAnyOrderElementsOf(node.trustAsIdp().algorithms().stream()
                                .map(SignatureAlgorithm::uri)
                                .toList())
                        .hasSize(6)
                        .doesNotContain(SignatureAlgorithm.RSA_SHA256.uri());
            }
        }
    }

    @Test
    void aNodeThatKeepsOnlyTheLastSigningKeyGetsTheOneInUse(@TempDir Path folder) {
        KeyFolder keys = new KeyFolder(folder);
        KeyMaker maker = new KeyMaker(Clock.systemUTC());
        keys.add(Purpose.SIGNING, maker::onCurve);
        keys.add(Purpose.SIGNING, maker::onCurve);
        keys.add(Purpose.SIGNING, maker::onCurve);

        keys.publish("signing-2");
        assertLastListedSigns(keys, "signing-1", 2);
        keys.switchTo("signing-2");
        assertLastListedSigns(keys, "signing-2", 2);
        keys.publish("signing-3");
        assertLastListedSigns(keys, "signing-2", 3);
        keys.switchTo("signing-1");
        assertLastListedSigns(keys, "signing-1", 3);
        keys.retire("signing-2");
        assertLastListedSigns(keys, "signing-1", 2);
    }

    @Test
    void aNodeThatHoldsEitherKeyAcceptsTheSuccessor() throws GeneralSecurityException {
        KeyMaker maker = new KeyMaker(Clock.systemUTC());
        Credential unvouched = maker.onCurve("next");
        Credential next = maker.succeeding(unvouched, OURS);

        assertThat(trusts(OURS, next)).isTrue();
        assertThat(trusts(next, next)).isTrue();
        assertThat(trusts(OURS, unvouched)).isFalse();
        assertThat(trusts(THEIRS, next)).isFalse();
    }

    @Test
    void itsConnectorSendsSignedXmlByGetWithoutDeflating() {
        Xml request = Xml.root(Ns.SAMLP, "AuthnRequest").set("ID", "_r").set("ForceAuthn", "true");
        XmlSignatures.sign(request, new Signer(THEIRS, SignatureAlgorithm.RSA_PSS_SHA512));
        String xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>"
                + new String(request.bytes(), UTF_8).replaceFirst("^<\\?.*?>", "");

        byGet(xml.getBytes(UTF_8)).verify(TODAYS.trustAsSp());

        assertThatThrownBy(() -> byGet(xml.replace("\"true\"", "\"false\"").getBytes(UTF_8))
                        .verify(TODAYS.trustAsSp()))
                .hasMessageStartingWith("signature-invalid");
        assertThatThrownBy(() -> byGet("<a ID='_r'/>".getBytes(UTF_8)).verify(TODAYS.trustAsSp()))
                .hasMessageStartingWith("signature-missing");
        assertThatThrownBy(() -> byGet("neither".getBytes(UTF_8))).hasMessageStartingWith("encoding-invalid");
    }

    @Test
    void deflatedDataThatBeginsLikeXmlIsStillInflated() {
        // The first byte depends on the longest repeat, and on a flush before the end.
        for (int repeat = 0; repeat < 40; repeat++) {
            String xml = "<a>etaonisr" + "e".repeat(repeat)
                    + "ttaatoteonatiesnraoeitnasoetrinoateesnotairteonaeitsoanetiroanetsieotanreitoaenst</a>";
            Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
            byte[] out = new byte[1000];
            deflater.setInput(xml.getBytes(UTF_8));
            int length = deflater.deflate(out, 0, out.length, Deflater.SYNC_FLUSH);
            deflater.finish();
            length += deflater.deflate(out, length, out.length - length);
            deflater.end();
            if (out[0] == '<') {
                assertThat(byGet(Arrays.copyOf(out, length)).xml().name()).isEqualTo("a");
                return;
            }
        }
        throw new AssertionError("No sample began with <");
    }

    private static void assertLastListedSigns(KeyFolder keys, String active, int listed) {
        MetadataWriter writer = writer(keys.ring());
        for (byte[] metadata : List.of(writer.nodeAsIdp(FACTS), writer.nodeAsSp(FACTS))) {
            List<X509Certificate> certificates = named("KeyDescriptor", metadata).stream()
                    .filter(key -> key.requireAttribute("use").equals("signing"))
                    .flatMap(key -> XmlSignatures.certificatesInKeyInfo(key.require(Ns.DS, "KeyInfo")).stream())
                    .toList();
            assertThat(certificates)
                    .hasSize(listed)
                    .last()
                    .isEqualTo(keys.read(active).certificate())
                    .isEqualTo(OLDER.signer(keys.ring()).credential().certificate());
        }
    }

    /** An older node builds a path from the certificate in a message to the one that it holds. */
    private static boolean trusts(Credential held, Credential signer) throws GeneralSecurityException {
        X509CertSelector target = new X509CertSelector();
        target.setCertificate(signer.certificate());
        PKIXBuilderParameters parameters =
                new PKIXBuilderParameters(Set.of(new TrustAnchor(held.certificate(), null)), target);
        parameters.setRevocationEnabled(false);
        parameters.addCertStore(CertStore.getInstance("Collection", new CollectionCertStoreParameters(signer.chain())));
        try {
            CertPathBuilder.getInstance("PKIX").build(parameters);
            return true;
        } catch (CertPathBuilderException e) {
            return false;
        }
    }

    private static SamlMessage byGet(byte[] message) {
        return new HttpBindings(Limits.DEFAULT, GATE)
                .readRedirect(
                        "SAMLRequest=" + URLEncoder.encode(Base64.getEncoder().encodeToString(message), UTF_8));
    }

    private static boolean accepts(SamlParty node, String cipher, Transport transport) throws GeneralSecurityException {
        try {
            return Partners.open(BareCipher.seal(ASSERTION, cipher, transport, OURS), node, true)
                    .text()
                    .equals("them");
        } catch (Refusal refusal) {
            assertThat(refusal.error()).isEqualTo(ErrorCode.ALGORITHM_NOT_ALLOWED);
            return false;
        }
    }

    private static Transport transportTo(SamlParty node) {
        return Transport.in(BareCipher.wrappedKeyOf(Partners.sealedFor(node)).require(Ns.XENC, "EncryptionMethod"));
    }

    private static MetadataWriter writer(KeyRing keys) {
        return new MetadataWriter(new Endpoints("https://node.example"), keys, Clock.systemUTC());
    }

    private static List<Xml> named(String name, byte[] metadata) {
        return GATE.document(metadata).tree().stream()
                .filter(element -> element.name().equals(name))
                .toList();
    }

    private static List<String> algorithms(List<Xml> methods) {
        return methods.stream()
                .map(method -> method.requireAttribute("Algorithm"))
                .toList();
    }
}
