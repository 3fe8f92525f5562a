package org.ciconia.cli.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import eu.europa.esig.dss.alert.ExceptionOnStatusAlert;
import eu.europa.esig.dss.enumerations.CertificateSourceType;
import eu.europa.esig.dss.model.x509.CertificateToken;
import eu.europa.esig.dss.service.crl.OnlineCRLSource;
import eu.europa.esig.dss.service.http.commons.CommonsDataLoader;
import eu.europa.esig.dss.spi.x509.CertificateReorderer;
import eu.europa.esig.dss.spi.x509.CommonCertificateSource;
import eu.europa.esig.dss.spi.x509.CommonTrustedCertificateSource;
import eu.europa.esig.dss.validation.CommonCertificateVerifier;
import eu.europa.esig.dss.validation.SignatureValidationContext;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.List;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.keys.Authority;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.identity.model.Country;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our metadata signer, judged as the EU's eIDAS-Node 2.9 judges it: by DSS, with revocation data demanded. */
class OwnAuthorityTest {
    private static final KeyMaker MAKER = new KeyMaker(Clock.systemUTC());

    @TempDir
    Path work;

    private Path root;
    private Path authorityKey;
    private HttpServer server;
    private KeyFolder keys;
    private URI list;

    @BeforeEach
    void serveTheList() throws IOException {
        root = work.resolve("node");
        authorityKey = work.resolve("node-authority/authority.pem");
        keys = new NodeFolder(root).keys();
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/node" + Authority.LIST_PATH, exchange -> {
            exchange.sendResponseHeaders(200, 0);
            Files.copy(keys.revocationList(), exchange.getResponseBody());
            exchange.close();
        });
        server.start();
        list = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/node" + Authority.LIST_PATH);
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aNewNodeIsAcceptedUnderItsAnchorWithTheAuthorityOffline() throws IOException {
        X509Certificate anchor = init();
        Files.delete(authorityKey);

        assertAccepted(keys.read("metadata-1"), anchor);
        assertThat(Pem.revocationLists(keys.revocationList()).get(0).getNextUpdate())
                .isEqualTo(anchor.getNotAfter());
    }

    @Test
    void aRevokedSignerIsRefusedAndItsSuccessorIsNot() throws IOException {
        X509Certificate anchor = init();
        Authority authority = new Authority(Credential.read(authorityKey), keys, MAKER.clock());
        assertThatThrownBy(() -> authority.revoke("metadata-1")).hasMessageContaining("is active");

        keys.switchTo(keys.add(Purpose.METADATA, name -> authority.newSigner(name, null))
                .name());
        authority.revoke("metadata-1");
        keys.add(Purpose.METADATA, name -> authority.newSigner(name, null));

        assertAccepted(keys.read("metadata-2"), anchor);
        assertThatThrownBy(() -> assertAccepted(keys.read("metadata-1"), anchor))
                .hasMessageContaining("Revoked");
    }

    /** DSS holds the old and the renewed anchor in a hash set, so one run could pass by luck. */
    @RepeatedTest(8)
    void anUpgradedNodeIsAcceptedUnderTheAnchorThatPartnersHold() throws IOException {
        Credential old = authorityWithoutKeyUsage();
        keys.add(Purpose.METADATA, name -> MAKER.forMetadata(name, old));
        Credential before = keys.read("metadata-1");
        assertThatThrownBy(() -> assertAccepted(before, old.certificate())).hasMessageContaining("missing");

        Authority authority = new Authority(old, keys, MAKER.clock());
        authority.nameList(list);
        keys.switchTo(keys.add(Purpose.METADATA, name -> authority.newSigner(name, null))
                .name());

        assertAccepted(keys.read("metadata-1"), old.certificate());
        assertAccepted(keys.read("metadata-1"), before.certificate());
        assertAccepted(keys.read("metadata-2"), old.certificate());
        authority.revoke("metadata-1");
        assertThat(Pem.revocationLists(keys.revocationList()).get(0).isRevoked(before.certificate()))
                .as("the certificate from before the upgrade")
                .isTrue();
    }

    @Test
    void anotherAuthorityChangesNothing() throws IOException {
        init();
        byte[] before = Files.readAllBytes(keys.revocationList());
        Authority stranger = new Authority(MAKER.authority("stranger"), keys, MAKER.clock());

        assertThatThrownBy(() -> stranger.nameList(list)).hasMessageContaining("has certified no metadata key");
        assertThatThrownBy(() -> stranger.newSigner("signer", list)).hasMessageContaining("of another authority");
        assertThat(keys.revocationList()).hasBinaryContent(before);
    }

    private X509Certificate init() throws IOException {
        URI url = URI.create(list.toString().replace(Authority.LIST_PATH, ""));
        new NodeFolder(root).create(new Country("ES"), url, 8412, false, MAKER::onCurve);
        return Pem.certificates(root.resolve("anchor.pem")).get(0);
    }

    /** Makes the authority as the first release did. */
    private static Credential authorityWithoutKeyUsage() throws IOException {
        Credential key = MAKER.onCurve("authority");
        X509Certificate plain = key.certificate();
        byte[] certificate = new JcaX509v3CertificateBuilder(
                        plain,
                        BigInteger.TWO,
                        plain.getNotBefore(),
                        plain.getNotAfter(),
                        plain.getSubjectX500Principal(),
                        plain.getPublicKey())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                .build(KeyMaker.signerOf(key))
                .getEncoded();
        return new Credential(key.key(), List.of(Certificates.decode(certificate)));
    }

    private static void assertAccepted(Credential signer, X509Certificate anchor) {
        CommonTrustedCertificateSource trusted = new CommonTrustedCertificateSource();
        trusted.addCertificate(new CertificateToken(anchor));
        CommonCertificateSource offered = new CommonCertificateSource();
        signer.chain().forEach(certificate -> offered.addCertificate(new CertificateToken(certificate)));
        CommonCertificateVerifier verifier = new CommonCertificateVerifier();
        verifier.setAIASource(null);
        verifier.setCrlSource(new OnlineCRLSource(new CommonsDataLoader()));
        verifier.setTrustedCertSources(trusted);
        verifier.setAdjunctCertSources(offered);
        verifier.setAlertOnMissingRevocationData(new ExceptionOnStatusAlert());
        verifier.setAlertOnRevokedCertificate(new ExceptionOnStatusAlert());

        CertificateToken token = new CertificateToken(signer.certificate());
        SignatureValidationContext context = new SignatureValidationContext();
        context.initialize(verifier);
        context.addCertificateTokenForVerification(token);
        context.validate();
        context.checkAllRequiredRevocationDataPresent();
        context.checkCertificateNotRevoked(token);
        assertThat(new CertificateReorderer(context.getProcessedCertificates())
                        .getOrderedCertificateChains()
                        .get(token))
                .flatMap(context.getAllCertificateSources()::getCertificateSourceType)
                .anyMatch(CertificateSourceType::isTrusted);
    }
}
