package org.ciconia.wallet.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Vocabulary;
import org.ciconia.identity.party.Definition;
import org.ciconia.identity.problem.Finding;
import org.ciconia.identity.problem.Fixes;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.testkit.HandmadeWallet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Each test starts from a sound scheme at a German node, and changes one thing. */
class SchemeTrustTest {
    private static final KeyMaker MAKER = new KeyMaker(Clock.systemUTC());
    private static final Credential AUTHORITY = MAKER.authority("Invented authority");
    private static final Credential ACCESS = MAKER.forMetadata("Invented node", AUTHORITY);

    private final Map<String, Object> issuer = issuer("pid", AUTHORITY.certificate());
    private final Map<String, Object> scheme =
            new HashMap<>(Map.of("id", "https://wallet.example.org", "issuers", List.of(issuer)));
    private final Map<String, Object> settings =
            new HashMap<>(Map.of("name", "wallet", "kind", "idp", "profile", "wallet", "enabled", true));
    private KeyRing keys = new KeyRing(List.of(ACCESS), List.of()).withAccess(ACCESS);
    private Clock clock = Clock.systemUTC();

    @Test
    void aSoundSchemeHasNoFindingAndSafeDefaults() {
        assertThat(found()).isEmpty();
        assertThat(admit().party()).satisfies(party -> {
            assertThat(party.link()).isEqualTo("haip-vp://");
            assertThat(party.vcts()).containsExactly("urn:eudi:pid:1");
            assertThat(party.qr()).isFalse();
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        link             | 'openid4vp://authorize'          |
        link             | 'eu-eaap://'                     |
        link             | 'https://wallet.example.org/ask' |
        link             | 'javascript://%0aalert(1)'       | error wallet-link-invalid
        link             | 'data:text/html,x'               | error wallet-link-invalid
        link             | 'http://wallet.example.org/'     | error wallet-link-invalid
        link             | 'https://wallet.example.org/?a'  | error wallet-link-invalid
        link             | 'haip-vp://?client_id=x'         | error wallet-link-invalid
        link             | 7                                | error scheme-invalid
        id               | 'wallet'                         | error scheme-invalid
        vct              | []                               | error scheme-invalid
        vct              | 'urn:eudi:pid:1'                 | error scheme-invalid
        issuers          | []                               | error scheme-invalid
        issuers          | ['pid']                          | error scheme-invalid
        qr               | true                             | error scheme-invalid
        ciconia_test_idp | true                             | warning test-idp
        """)
    void aMemberOfTheScheme(String member, String value, String finding) {
        scheme.put(member, JsonMapper.shared().readTree(value.replace('\'', '"')));

        assertThat(String.join(", ", found())).isEqualTo(finding == null ? "" : finding);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        identifier | 'tax_number'      |
        signer     | 'CN=Signer, C=DE' |
        identifier | null              | warning pid-identifier-missing
        identifier | ['a', 'b']        | error scheme-invalid
        identifer  | 'tax_number'      | error scheme-invalid
        signer     | 'Signer'          | error scheme-invalid
        statusSigner | 'CN=Lists'      |
        statusSigner | 'Lists'         | error scheme-invalid
        signer     | ''                | error scheme-invalid
        id         | 'PID: one'        | error scheme-invalid
        anchors    | []                | error scheme-invalid
        anchors    | ['anchor.pem']    | error scheme-invalid
        """)
    void aMemberOfAnIssuer(String member, String value, String finding) {
        issuer.put(member, JsonMapper.shared().readTree(value.replace('\'', '"')));

        assertThat(String.join(", ", found())).isEqualTo(finding == null ? "" : finding);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "family_name",
                "birthdate",
                "dateOfBirth",
                "address.postal_code",
                "email",
                "document_number",
                "cnf",
                "geboren"
            })
    void aClaimThatNamesNobodyForGoodIsRefused(String claim) {
        settings.put("attributes", "geboren=dateOfBirth");
        issuer.put("identifier", claim);

        assertThat(found()).containsExactly("error pid-identifier-unfit");
        assertThatThrownBy(this::admit).isInstanceOf(InvalidInput.class);
    }

    @Test
    void anAnchorShouldBeAnAuthorityOfThisCountry() throws Exception {
        issuer.putAll(issuer("pid", MAKER.onCurve("Self-signed").certificate()));
        assertThat(found()).containsExactly("error pid-anchor-unfit");
        issuer.putAll(issuer("pid", ACCESS.certificate()));
        assertThat(found()).containsExactly("warning pid-anchor-unfit");
        issuer.putAll(issuer("pid", authority("CN=Lower,C=ES")));
        assertThat(found()).containsExactly("warning pid-anchor-foreign");
        issuer.putAll(issuer("pid", authority("CN=Lower,C=DE")));
        assertThat(found()).isEmpty();
    }

    @Test
    void issuersUnderOneAuthorityNeedASignerEach() throws Exception {
        Map<String, Object> other = issuer("other", authority("CN=Lower"));
        scheme.put("issuers", List.of(issuer, other));
        assertThat(found()).containsExactly("error pid-issuers-alike");
        issuer.put("signer", "CN=One");
        assertThat(found()).containsExactly("error pid-issuers-alike");
        other.put("signer", "cn=one");
        assertThat(found()).containsExactly("error pid-issuers-alike");
        issuer.put("signer", "CN=One,C=DE");
        other.put("signer", "subject=C = DE, CN = One");
        assertThat(found()).containsExactly("error pid-issuers-alike");
        other.put("signer", "CN=Two");
        assertThat(found()).isEmpty();
        other.put("id", "pid");
        assertThat(found()).containsExactly("error pid-issuers-alike");
    }

    @Test
    void expiryIsToldInTimeAndDoesNotKeepTheNodeFromStarting() {
        clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(3 * 365 - 10));
        assertThat(found()).containsExactly("warning pid-anchor-expiry", "warning access-certificate-expiry");

        clock = Clock.offset(clock, Duration.ofDays(20));
        assertThat(found()).containsExactly("error pid-anchor-expiry", "error access-certificate-expiry");
        assertThatThrownBy(this::admit).hasMessageContaining("cannot be used");
        assertThat(trust().admitAtStart(Definition.of(settings), document())
                        .party()
                        .issuers())
                .hasSize(1);
    }

    @Test
    void aSchemeMayComeBeforeTheAccessCertificate() {
        keys = keys.withAccess(null);

        assertThat(found()).containsExactly("error access-certificate-missing");
        assertThat(admit().definition().enabled()).isTrue();
    }

    @Test
    void theMocksAnchorIsATestSystemInAnyDocument() {
        issuer.putAll(issuer(
                "pid",
                MAKER.authority("Ciconia test PID authority, not for real people")
                        .certificate()));

        assertThatThrownBy(this::admit).hasMessageContaining("allow-test-idps");
        settings.put("enabled", false);
        assertThat(admit().definition().enabled()).isFalse();
    }

    @Test
    void settingsAreChecked() {
        settings.put("qr", true);
        settings.put(
                "registration-certificate",
                HandmadeWallet.encode(Map.of("alg", "ES256")) + "." + HandmadeWallet.encode(Map.of("exp", 1))
                        + ".c2ln");
        assertThat(found()).containsExactly("warning wallet-qr-on", "warning registration-certificate-expiry");

        settings.put("registration-certificate", "registration.jwt");
        assertThatThrownBy(this::admit).hasMessageContaining("must be the signed JWT");
        settings.remove("registration-certificate");
        settings.put("attributes", "company=legalName");
        assertThatThrownBy(this::admit).hasMessageContaining("about its holder alone");
    }

    @Test
    void aKeyThatIsHandedInIsNotQuoted() {
        String key = "-----BEGIN PRIVATE KEY-----\nc2VjcmV0\n-----END PRIVATE KEY-----";
        issuer.put("anchors", List.of(key));

        for (byte[] document : List.of(document(), key.getBytes(UTF_8))) {
            assertThat(trust().examine(Definition.of(settings), document)
                            .findings()
                            .toString())
                    .contains("scheme-invalid", " key")
                    .doesNotContain("c2VjcmV0");
        }
    }

    private List<String> found() {
        List<Finding> findings =
                trust().examine(Definition.of(settings), document()).findings();
        assertThat(findings).map(Finding::fix).doesNotContain(Fixes.of("other"));
        return findings.stream()
                .map(finding -> finding.severity() + " " + finding.code())
                .toList();
    }

    private SchemeTrust.Admitted admit() {
        return trust().admit(Definition.of(settings), document());
    }

    private SchemeTrust trust() {
        return new SchemeTrust(
                new SchemeTrust.Server("DE", false, false, keys, party -> {}), Vocabulary.STANDARD, clock);
    }

    private byte[] document() {
        return JsonMapper.shared().writeValueAsBytes(scheme);
    }

    private static Map<String, Object> issuer(String id, X509Certificate anchor) {
        return new HashMap<>(Map.of(
                "id",
                id,
                "anchors",
                List.of(Certificates.base64(anchor)),
                "identifier",
                "personal_administrative_number"));
    }

    private static X509Certificate authority(String subject) throws Exception {
        X509Certificate fresh = MAKER.onCurve("fresh").certificate();
        return Certificates.decode(new JcaX509v3CertificateBuilder(
                        AUTHORITY.certificate(),
                        BigInteger.TEN,
                        fresh.getNotBefore(),
                        fresh.getNotAfter(),
                        new X500Principal(subject),
                        fresh.getPublicKey())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                .build(KeyMaker.signerOf(AUTHORITY))
                .getEncoded());
    }
}
