package org.ciconia.cli.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateHolder;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.pkcs.PKCS10CertificationRequest;
import org.ciconia.cli.CommandRun;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.keys.KeyFolder;
import org.ciconia.identity.keys.Purpose;
import org.ciconia.identity.keys.Stage;
import org.ciconia.identity.keys.WatchedKeys;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.TestKeys;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of an access key, from the request to an invented registrar until it is retired. */
class AccessKeysTest {
    private static final KeyMaker MAKER = new KeyMaker(Clock.systemUTC());
    private static final Credential REGISTRAR = MAKER.authority("Invented registrar");

    @TempDir
    Path work;

    private KeyFolder folder;

    @BeforeEach
    void create() {
        folder = new KeyFolder(work.resolve("keys"));
        folder.add(Purpose.SIGNING, MAKER::onCurve);
        assertThat(done("create access").err()).contains("'keys request access-1'");
    }

    @Test
    void itIsUsedOnceCertifiedAndNeverPublished() throws Exception {
        WatchedKeys running = new WatchedKeys(folder);
        assertThat(running.current().access()).isNull();

        X509Certificate issued = issue("access-1", -1, 90);
        done("import-chain access-1 " + file(issued, REGISTRAR.certificate()));

        Await.until("the node has the key", () -> running.current().access() != null);
        assertThat(running.current().access().chain()).containsExactly(issued, REGISTRAR.certificate());
        assertThat(running.current().all())
                .map(Credential::certificate)
                .hasSize(1)
                .doesNotContain(issued);
        assertThat(refused("publish access-1")).contains("never published");
    }

    @Test
    void aSecondKeyWaitsForTheSwitchAndTheActiveOneGoesOnlyWhenConfirmed() throws Exception {
        done("import-chain access-1 " + file(issue("access-1", -1, 90)));
        done("create access");
        X509Certificate next = issue("access-2", -1, 365);
        assertThat(done("import-chain access-2 " + file(next)).err()).contains("'keys switch access-2' is safe now");

        done("switch access-2");
        done("retire access-1");
        assertThat(folder.ring().access().certificate()).isEqualTo(next);

        assertThat(refused("retire access-2")).contains("no citizen could sign in", "--yes");
        done("retire access-2 --yes");
        assertThat(folder.ring().access()).isNull();
    }

    @Test
    void theDemosActiveKeyAlsoGoesOnlyWhenConfirmed() throws Exception {
        done("import-chain access-1 " + file(issue("access-1", -1, 90)));
        Path data = work.resolve("demo");
        KeyFolder demo = new KeyFolder(data.resolve("node-de/keys"));
        demo.add(Purpose.ACCESS, name -> folder.read("access-1"));

        CommandRun run =
                CommandRun.run(List.of("keys", "retire", "access-1", "--node", "DE", "--data", data.toString()));

        assertThat(run.err()).contains("no citizen could sign in", "--yes");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(demo.list()).map(KeyFolder.Key::stage).containsExactly(Stage.ACTIVE);
    }

    @Test
    void whatWalletsWouldRefuseIsRefused() throws Exception {
        X509Certificate own = folder.read("access-1").certificate();
        X509Certificate stranger = MAKER.forMetadata("Another key", REGISTRAR).certificate();

        assertThat(refused("switch access-1")).contains("self-signed", "keys request");
        assertThat(refused("import-chain access-1 " + file(own))).contains("self-signed");
        assertThat(refused("import-chain access-1 " + file(stranger))).contains("does not belong to the key");
        assertThat(refused("import-chain access-1 " + file(issue("access-1", -9, -1))))
                .contains("expired");
        assertThat(refused("import-chain access-1 " + file(issue("access-1", -1, 9), stranger)))
                .contains("has not issued");
        assertThat(refused("import-chain access-1 " + file(REGISTRAR.certificate(), issue("access-1", -1, 9))))
                .contains("Change the order");
        TestKeys.rsa("encryption").write(work.resolve("rsa.pem"));
        assertThat(refused("import access " + work.resolve("rsa.pem"))).contains("P-256");
    }

    @Test
    void aCertificateThatBeginsLaterWaits() throws Exception {
        assertThat(done("import-chain access-1 " + file(issue("access-1", 2, 90)))
                        .err())
                .contains("is safe from");

        assertThat(refused("switch access-1")).contains("valid only from");
        assertThat(folder.ring().access()).isNull();
    }

    private X509Certificate issue(String name, int firstDay, int lastDay) throws Exception {
        String pem = done("request " + name + " --subject CN=Node,C=DE").out();
        PKCS10CertificationRequest request =
                (PKCS10CertificationRequest) new PEMParser(new StringReader(pem)).readObject();
        return Certificates.decode(new X509v3CertificateBuilder(
                        new JcaX509CertificateHolder(REGISTRAR.certificate()).getSubject(),
                        BigInteger.TEN,
                        Date.from(Instant.now().plus(Duration.ofDays(firstDay))),
                        Date.from(Instant.now().plus(Duration.ofDays(lastDay))),
                        request.getSubject(),
                        request.getSubjectPublicKeyInfo())
                .build(KeyMaker.signerOf(REGISTRAR))
                .getEncoded());
    }

    private Path file(X509Certificate... chain) throws IOException {
        return Files.writeString(
                work.resolve("issued.pem"),
                Stream.of(chain).map(Certificates::pem).collect(Collectors.joining()));
    }

    private String refused(String line) {
        List<KeyFolder.Key> before = folder.list();
        CommandRun run = keys(line);
        assertThat(run.exit()).as(run.err()).isEqualTo(1);
        assertThat(folder.list()).isEqualTo(before);
        return run.err();
    }

    private CommandRun done(String line) {
        CommandRun run = keys(line);
        assertThat(run.exit()).as(run.err()).isZero();
        return run;
    }

    private CommandRun keys(String line) {
        return CommandRun.run(List.of(("keys " + line + " --folder " + folder.folder()).split(" ")));
    }
}
