package org.ciconia.saml.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.party.Definition;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.metadata.MetadataReader;
import org.ciconia.saml.party.SamlParty;
import org.ciconia.saml.party.SamlSettings;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An RSA key's P-256 twin is used only with a partner that is known to take it. */
class TwinsTest {
    private static final Clock CLOCK = Clock.systemUTC();
    private static final KeyMaker MAKER = new KeyMaker(CLOCK);
    private static final Credential SIGNING = TestKeys.rsa("partner").withTwin(MAKER.onCurve("signing twin"));
    private static final Credential ENCRYPTION = TestKeys.rsa("encryption").withTwin(MAKER.onCurve("encryption twin"));
    private static final KeyRing RING = new KeyRing(List.of(SIGNING), List.of(ENCRYPTION));
    private static final String OURS = "Ciconia:peps-proxy:0.1";
    private static final String METADATA = new String(
            new MetadataWriter(new Endpoints("https://node.example.org"), RING, CLOCK)
                    .nodeAsSp(new NodeFacts(new Country("ES"), List.of(), null)),
            UTF_8);

    private static SamlParty partner(String metadata, Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(Map.of("name", "partner", "kind", "sp", "country", "ES"));
        all.putAll(settings);
        Definition definition = Definition.of(all);
        return SamlSettings.of(definition)
                .party(definition, new MetadataReader(metadata.getBytes(UTF_8)).entities(), null);
    }

    @ParameterizedTest
    @CsvSource({
        OURS + ", EC",
        "eIDAS-ref:2.9.0, EC",
        "eIDAS-ref:2.10, EC",
        "eIDAS-ref:2.7.1, RSA",
        "CEF:eIDAS-ref:2.6, RSA",
        "Another product, RSA"
    })
    void theSoftwareDecidesWhichKeySigns(String application, String kind) {
        SamlParty partner = partner(METADATA.replace(OURS, application), Map.of());

        assertThat(partner.signer(RING).credential().key().getAlgorithm()).isEqualTo(kind);
    }

    @Test
    void knownSoftwareThatListsNoEcdsaGetsRsa() {
        assertThat(partner(METADATA.replace("#ecdsa-", "#other-"), Map.of())
                        .signer(RING)
                        .credential())
                .isSameAs(SIGNING);
    }

    @ParameterizedTest
    @CsvSource({
        "Another product, 'ecdsa-sha256,rsa-sha256', EC",
        OURS + ", 'rsa-sha256,ecdsa-sha256', RSA",
        "CEF:eIDAS-ref:2.6, 'ecdsa-sha256,rsa-sha256', RSA"
    })
    void theOperatorsAlgorithmsOverruleTheMetadata(String application, String algorithms, String kind) {
        SamlParty partner =
                partner(METADATA.replace(OURS, application), Map.of("algorithms", List.of(algorithms.split(","))));

        assertThat(partner.signer(RING).credential().key().getAlgorithm()).isEqualTo(kind);
    }

    @Test
    void theTwinOfAKeyThatIsOnlyPublishedDoesNotSign() {
        Credential active = TestKeys.rsa("second");

        assertThat(partner(METADATA, Map.of())
                        .signer(new KeyRing(List.of(active, SIGNING), List.of()))
                        .credential())
                .isSameAs(active);
    }

    @ParameterizedTest
    @ValueSource(strings = {"signing", "encryption"})
    void aProductThatReadsOnlyTheFirstOrTheLastKeyGetsRsa(String use) {
        Xml role = new MetadataReader(METADATA.getBytes(UTF_8)).root().require(Ns.MD, "SPSSODescriptor");

        assertThat(role.children(Ns.MD, "KeyDescriptor").stream()
                        .filter(key -> key.requireAttribute("use").equals(use))
                        .map(key -> XmlSignatures.certificatesInKeyInfo(key.require(Ns.DS, "KeyInfo"))
                                .get(0)
                                .getPublicKey()
                                .getAlgorithm()))
                .containsExactly("RSA", "EC", "RSA");
    }

    @Test
    void onlyAnotherCiconiaNodeIsSentAnAssertionForItsTwin() {
        assertThat(partner(METADATA, Map.of()).encryptionKey().orElseThrow().certificate())
                .isEqualTo(ENCRYPTION.twin().certificate());
        assertThat(partner(METADATA.replace(OURS, "Another product"), Map.of())
                        .encryptionKey()
                        .orElseThrow()
                        .certificate())
                .isEqualTo(ENCRYPTION.certificate());
    }

    @Test
    void aTwinIsPublishedAndRetiredWithItsKey(@TempDir Path root) {
        KeyFolder folder = new KeyFolder(root);
        folder.add(Purpose.SIGNING, name -> SIGNING);
        folder.add(Purpose.SIGNING, name -> ENCRYPTION);
        assertThat(folder.ring().all().map(Credential::certificate))
                .containsExactly(SIGNING.certificate(), SIGNING.twin().certificate());

        folder.switchTo(folder.publish("signing-2").name());
        folder.retire("signing-1");

        assertThat(folder.ring().all().map(Credential::certificate))
                .containsExactly(ENCRYPTION.certificate(), ENCRYPTION.twin().certificate());
    }
}
