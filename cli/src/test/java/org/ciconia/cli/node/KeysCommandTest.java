package org.ciconia.cli.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.cli.CommandRun;
import org.ciconia.command.node.NodeFolder;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.Pem;
import org.ciconia.identity.model.Country;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysCommandTest {
    @TempDir
    Path work;

    private NodeFolder node;
    private Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private final Instant tomorrow = now.plus(Duration.ofDays(1));

    @BeforeEach
    void init() throws IOException {
        node = new NodeFolder(work.resolve("es"));
        node.create(
                new Country("ES"),
                URI.create("https://node.invalid"),
                8412,
                false,
                new KeyMaker(Clock.systemUTC())::onCurve);
    }

    @Test
    void stepsBackToBackAreRefusedAndPassADayApart() throws IOException {
        done("create signing --ec");
        assertThat(done("publish signing-2").err()).contains("'keys switch signing-2' is safe from " + tomorrow);
        assertThat(done("list").out()).contains("switch is safe from " + tomorrow);
        assertThat(done("list --json").json().at("/1/next").toString())
                .isEqualTo("{\"step\":\"switch\",\"safe\":false,\"safeFrom\":\"" + tomorrow + "\"}");
        assertThat(refused("switch signing-2")).contains("Every peer, IdP and service", tomorrow.toString(), "--yes");

        now = tomorrow;
        assertThat(done("switch signing-2").err()).contains("'keys retire signing-1' is safe from");
        refused("retire signing-1");

        now = now.plus(Duration.ofDays(1));
        assertThat(done("list").out()).contains("retire is safe now");
        done("retire signing-1");
    }

    @Test
    void aTwinIsMadeOnRequestAndThenFollowsTheActiveKey() {
        done("create signing");
        done("create signing --twin");
        done("publish signing-3");
        done("switch signing-3 --yes");
        done("create signing");
        done("create signing --twin=false");

        assertThat(Stream.of(2, 3, 4, 5)
                        .map(number -> node.keys().read("signing-" + number).twin() != null))
                .containsExactly(false, true, true, false);
        assertThat(keys("create signing --ec --twin").err()).contains("--twin is for an RSA key");
    }

    @Test
    void aCertifiedKeyLosesItsTwinUnlessPartnersMayBeEncryptingToIt() throws IOException {
        done("create signing --twin");
        done("create encryption --twin");
        done("publish encryption-2");
        for (String name : List.of("signing-2", "encryption-2")) {
            Path chain = Files.writeString(
                    work.resolve("chain.pem"),
                    Certificates.pem(node.keys().read(name).certificate()));
            done("import-chain " + name + " " + chain + " --yes");
        }

        assertThat(node.keys().read("signing-2").twin()).isNull();
        assertThat(node.keys().read("encryption-2").twin()).isNotNull();
    }

    @Test
    void aConfirmedStepStillSaysWhomItAffects() {
        done("create signing --ec");
        done("publish signing-2");

        CommandRun forced = done("switch signing-2 --yes --json");

        assertThat(forced.err()).contains("would refuse our messages");
        assertThat(forced.json().get("stage").asString()).isEqualTo("active");
    }

    @Test
    void aPublishedEncryptionKeyLeavesByWayOfWithdrawing() throws IOException {
        done("create encryption --ec");
        done("publish encryption-2");
        assertThat(refused("retire encryption-2")).contains("keys withdraw encryption-2");

        assertThat(done("withdraw encryption-2").err()).contains("'keys retire encryption-2' is safe from " + tomorrow);
    }

    @Test
    void theAuthorityIsFoundBesideTheNodeAndRevokesOnlyAfterADay() throws IOException {
        done("create metadata");
        done("switch metadata-2");

        assertThat(refused("revoke metadata-1")).contains("If the key was stolen");
        assertThat(Pem.revocationLists(node.keys().revocationList()).get(0).getRevokedCertificates())
                .isNull();
        now = tomorrow;
        done("revoke metadata-1");
    }

    @Test
    void withTheAuthorityOfflineNoSelfSignedKeyIsMadeUnasked() throws IOException {
        Path safe = Files.move(work.resolve("es-authority/authority.pem"), work.resolve("safe.pem"));

        assertThat(refused("create metadata")).contains("--authority", "--self-signed");
        done("create metadata --authority " + safe);
        done("create metadata --self-signed --ec");

        assertThat(node.keys().read("metadata-2").chain()).containsAll(Pem.certificates(node.anchor()));
        assertThat(refused("switch metadata-3 --yes")).contains("is self-signed");
    }

    private String refused(String line) throws IOException {
        Path stages = node.keys().folder().resolve("stages.properties");
        String before = Files.readString(stages);
        CommandRun typed = keys(line);
        assertThat(typed.exit()).as(typed.err()).isEqualTo(1);
        assertThat(stages).hasContent(before);
        return typed.err();
    }

    private CommandRun done(String line) {
        CommandRun typed = keys(line);
        assertThat(typed.exit()).as(typed.err()).isZero();
        return typed;
    }

    private CommandRun keys(String line) {
        List<String> arguments = Stream.concat(
                        Stream.of("--data", node.root().toString(), "keys"), Stream.of(line.split(" ")))
                .toList();
        return CommandRun.run(arguments, new KeysCommand(Clock.fixed(now, ZoneOffset.UTC)));
    }
}
