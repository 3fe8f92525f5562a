package org.ciconia.node.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ciconia.node.trust.TestAuthority.MAKER;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.IssuingDistributionPoint;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.ReasonFlags;
import org.bouncycastle.cert.ocsp.CertificateStatus;
import org.bouncycastle.cert.ocsp.RevokedStatus;
import org.bouncycastle.cert.ocsp.UnknownStatus;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.revocation.RevocationLists;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.trust.Verdict;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

class PeerTrustTest {
    private static final Instant NOW = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private static final Instant EARLIER = NOW.minusSeconds(600);
    private static final Duration DAY = Duration.ofDays(1);

    @TempDir
    Path folder;

    private final TestAuthority root = new TestAuthority(MAKER.authority("root"));
    private final Map<String, byte[]> published = new ConcurrentHashMap<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private List<String> allowed = List.of("127.0.0.1");
    private HttpServer server;
    private TrustCopyStore copies;
    private TrustSettings settings;
    private Credential signer;
    private PeerTrust trust;

    @BeforeEach
    void start() throws Exception {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            asked.add(path);
            if (path.equals("/silent")) {
                return;
            }
            exchange.getResponseHeaders().set("Location", "/list");
            exchange.sendResponseHeaders(path.equals("/moved") ? 302 : published.containsKey(path) ? 200 : 503, 0);
            exchange.getResponseBody().write(published.getOrDefault(path, new byte[0]));
            exchange.close();
        });
        server.start();
        DriverManagerDataSource database = new DriverManagerDataSource("jdbc:sqlite:" + folder.resolve("node.db"));
        new ResourceDatabasePopulator(new ClassPathResource("db/migration/V4__trust_copies.sql")).execute(database);
        copies = new TrustCopyStore(JdbcClient.create(database));
        settings = new TrustSettings(List.of(), folder.toFile(), null, null);
        write("EL.pem", root.key());
        signer = root.issue("signer", TestAuthority.listAt(url("/list")));
        published.put("/list", root.list(EARLIER, List.of()));
        restart(Duration.ZERO);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aVerdictWaitsForNoList() {
        assertThat(trust.judge(peer()).refusal()).hasMessageContaining("a current revocation list");
        assertThat(asked).isEmpty();
        assertThat(fetched()).isEqualTo(new Verdict(new Country("EL"), null, true, EARLIER.plus(DAY), List.of()));
    }

    @Test
    void nothingIsFetchedForAChainThatLeadsToNoAnchor() throws Exception {
        signer = new TestAuthority(MAKER.authority("root")).issue("signer", TestAuthority.listAt(url("/list")));

        assertThat(fetched().refusal()).hasMessageContaining("a valid chain to a trust anchor");
        assertThat(asked).isEmpty();
    }

    @Test
    void theAddressRuleHolds() {
        allowed = List.of();
        restart(Duration.ZERO);

        assertThat(fetched().refusal()).hasMessageContaining("ciconia.fetch.allow");
        assertThat(asked).isEmpty();
    }

    @Test
    void sizeAndTimeAreLimitedAndARedirectIsFollowed() throws Exception {
        signer = root.issue("signer", TestAuthority.listAt(url("/large")));
        published.put("/large", new byte[RevocationLists.MOST_BYTES + 1]);
        assertThat(fetched().refusal()).hasMessageContaining("larger than 4 MiB");

        signer = root.issue("signer", TestAuthority.listAt(url("/moved")));
        assertThat(fetched().refusal()).isNull();

        signer = root.issue("signer", TestAuthority.listAt(url("/silent")));
        assertThat(fetched().refusal()).hasMessageContaining("it took over 5 s");
    }

    @Test
    void aRevokedIntermediateStopsItsSigners() throws Exception {
        TestAuthority middle =
                new TestAuthority(root.issue("middle", TestAuthority.AUTHORITY, TestAuthority.listAt(url("/list"))));
        signer = middle.issue("signer", TestAuthority.listAt(url("/middle")));
        published.put("/middle", middle.list(EARLIER, List.of()));
        assertThat(fetched().refusal()).isNull();

        published.put("/list", root.list(NOW, List.of(middle.key())));
        assertThat(fetched().refusal()).hasMessageContaining("CN=middle, which is");
    }

    @Test
    void anOlderListNeverReplacesANewerOneNotEvenAfterARestart() throws Exception {
        byte[] older = published.put("/list", root.list(NOW, List.of(signer)));
        assertThat(fetched().refusal()).hasMessageContaining("CN=signer, which is");

        published.put("/list", older);
        restart(Duration.ZERO);
        assertThat(fetched().refusal()).hasMessageContaining("CN=signer, which is");
        assertThat(fetched().failures()).singleElement().asString().contains("older than the copy");

        published.put("/list", root.list(NOW.plusSeconds(1), List.of()));
        assertThat(fetched().refusal()).as("once the hold is lifted").isNull();
    }

    @Test
    void theLastGoodListServesUntilItEnds() {
        fetched();
        published.clear();

        restart(Duration.ofHours(23));
        assertThat(trust.judge(peer()).refusal()).isNull();
        assertThat(fetched().refusal()).isNull();
        assertThat(fetched().failures()).singleElement().asString().contains("status 503");

        restart(DAY);
        assertThat(fetched().refusal()).hasMessageContaining("one that ended at " + EARLIER.plus(DAY));
    }

    @Test
    void onlyItsIssuersCompleteListClearsACertificate() throws Exception {
        ReasonFlags some = new ReasonFlags(ReasonFlags.keyCompromise);
        Map<String, byte[]> useless = Map.of(
                "not a revocation list", new byte[] {0x30, 0},
                "not signed by CN=root", new TestAuthority(MAKER.authority("root")).list(NOW, List.of()),
                "in the future", root.list(NOW.plus(DAY), List.of()),
                "only changes",
                        root.list(
                                NOW,
                                List.of(),
                                TestAuthority.extension(Extension.deltaCRLIndicator, true, new ASN1Integer(1))),
                "unknown critical",
                        root.list(
                                NOW,
                                List.of(),
                                TestAuthority.extension(Extension.expiredCertsOnCRL, true, new ASN1Integer(1))),
                "another distribution point", scoped("/other", false, null),
                "another kind", scoped("/list", true, null),
                "only some reasons", scoped("/list", false, some));
        useless.forEach((reason, list) -> {
            published.put("/list", list);
            assertThat(fetched().refusal()).hasMessageContaining(reason);
        });

        published.put("/list", scoped("/list", false, null));
        assertThat(fetched().refusal()).isNull();
    }

    @Test
    void anOcspAnswerMustBeAuthorisedFreshAndAboutTheCertificate() throws Exception {
        signer = root.issue("signer", TestAuthority.responderAt(url("/ocsp")));
        Extension purpose = TestAuthority.extension(
                Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_OCSPSigning));
        Credential responder = root.issue("responder", purpose);
        Credential stranger = new TestAuthority(MAKER.authority("root")).issue("responder", purpose);
        CertificateStatus good = CertificateStatus.GOOD;
        List<Map.Entry<String, byte[]>> useless = List.of(
                Map.entry("signed neither", root.answer(signer, good, NOW, signer)),
                Map.entry("signed neither", root.answer(signer, good, NOW, stranger)),
                Map.entry("another certificate", root.answer(responder, good, NOW, responder)),
                Map.entry("does not know", root.answer(signer, new UnknownStatus(), NOW, responder)),
                Map.entry("in the future", root.answer(signer, good, NOW.plus(DAY), responder)),
                Map.entry("ended at", root.answer(signer, good, EARLIER.minus(DAY), responder)));
        useless.forEach(answer -> {
            published.put("/ocsp", answer.getValue());
            assertThat(fetched().refusal()).hasMessageContaining(answer.getKey());
        });

        published.put("/ocsp", root.answer(signer, good, EARLIER, responder));
        assertThat(fetched().refusal()).isNull();
        published.put("/ocsp", root.answer(signer, new RevokedStatus(Date.from(NOW)), NOW, root.key()));
        assertThat(fetched().refusal()).hasMessageContaining("CN=signer, which is");
    }

    @Test
    void filesAreReadAgainAndAHalfWrittenListLiftsNothing() throws Exception {
        signer = root.issue("signer", TestAuthority.listAt("ldap://directory.invalid/list"));
        Files.write(folder.resolve("EL.crl"), root.list(EARLIER, List.of()));
        assertThat(fetched().refusal()).isNull();

        Files.write(folder.resolve("EL.crl"), root.list(NOW, List.of(signer)));
        assertThat(fetched().refusal()).hasMessageContaining("CN=signer, which is");
        Files.write(folder.resolve("EL.crl"), new byte[0]);
        assertThat(fetched().refusal()).hasMessageContaining("CN=signer, which is");

        Files.delete(folder.resolve("EL.pem"));
        assertThat(fetched().refusal()).hasMessageContaining("an anchor certificate for EL");
    }

    @Test
    void aServiceListIsFollowedAtItsUrl() throws Exception {
        Credential publisher = MAKER.onCurve("publisher");
        Files.delete(folder.resolve("EL.pem"));
        settings = new TrustSettings(
                List.of(),
                folder.toFile(),
                url("/countries"),
                write("publisher.pem", publisher).toFile());
        published.put("/countries", serviceList(EARLIER, signer, root.key()));
        restart(Duration.ZERO);
        assertThat(fetched().refusal()).hasMessageContaining("signature-invalid");

        byte[] first = serviceList(EARLIER, signer, publisher);
        published.put("/countries", first);
        assertThat(fetched().refusal()).isNull();
        published.remove("/countries");
        restart(Duration.ZERO);
        assertThat(fetched().refusal()).isNull();
        assertThat(fetched().failures()).hasSize(1);

        published.put("/countries", serviceList(NOW, publisher, publisher));
        assertThat(fetched().refusal()).hasMessageContaining("a valid chain");
        published.put("/countries", first);
        assertThat(fetched().refusal()).hasMessageContaining("a valid chain");
    }

    @Test
    void aSignerThatIsAnAnchorNeedsNoListAndCanStillBeRevoked() throws Exception {
        write("EL.pem", signer);
        published.clear();
        assertThat(fetched()).isEqualTo(new Verdict(new Country("EL"), null, true, null, List.of()));

        published.put("/list", root.list(NOW, List.of(signer)));
        assertThat(fetched().refusal()).hasMessageContaining("CN=signer, which is");
    }

    @Test
    void aSignerThatWasPinnedBeforeItNamedAListCanBeRevokedToo() throws Exception {

        write(
                "EL.pem",
                new KeyMaker(Clock.systemUTC()).certified(signer, root.key(), URI.create("http://127.0.0.1:9/gone")));
        assertThat(fetched().refusal()).isNull();

        published.put("/list", root.list(NOW, List.of(signer)));
        assertThat(fetched().refusal()).hasMessageContaining("CN=signer, which is");
    }

    private void restart(Duration later) {
        Clock clock = Clock.offset(Clock.systemUTC(), later);
        FetchSettings fetching = new FetchSettings(allowed, null, null, Duration.ofSeconds(5), Duration.ofHours(1));
        trust = new PeerTrust(
                new TrustStore(settings, fetching, copies, clock), new Revocations(fetching, copies, clock), clock);
    }

    private Verdict fetched() {
        PeerTrust.Peer peer = peer();
        trust.fetch(peer);
        return trust.judge(peer);
    }

    private PeerTrust.Peer peer() {
        KeyRing keys = new KeyRing(List.of(signer), List.of(), signer);
        byte[] metadata = new MetadataWriter(new Endpoints("https://node.example"), keys, Clock.systemUTC()).sp();
        return new PeerTrust.Peer(new Country("EL"), false, List.of(metadata));
    }

    private byte[] scoped(String path, boolean authorities, ReasonFlags reasons) throws Exception {
        IssuingDistributionPoint scope = new IssuingDistributionPoint(
                TestAuthority.point(url(path)), !authorities, authorities, reasons, false, false);
        return root.list(NOW, List.of(), TestAuthority.extension(Extension.issuingDistributionPoint, true, scope));
    }

    private static byte[] serviceList(Instant issued, Credential anchor, Credential by) {
        Xml list = Xml.root(Ns.SERVICE_LIST, "MetadataServiceList")
                .set("ID", "_list")
                .set("IssueDate", issued)
                .set("NextUpdate", issued.plus(DAY));
        list.add(Ns.SERVICE_LIST, "MetadataList")
                .set("Territory", "EL")
                .add(Ns.SERVICE_LIST, "MetadataLocation")
                .add(Ns.DS, "KeyInfo")
                .add(Ns.DS, "X509Data")
                .add(Ns.DS, "X509Certificate", Certificates.base64(anchor.certificate()));
        XmlSignatures.sign(list, new Signer(by, SignatureAlgorithm.ECDSA_SHA256));
        return list.bytes();
    }

    private Path write(String name, Credential key) throws IOException {
        return Files.writeString(folder.resolve(name), Certificates.pem(key.certificate()));
    }

    private String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }
}
