package org.ciconia.identity.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test starts with an active and a new key of each purpose, at hour 0. */
class RolloverTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final KeyMaker MAKER = new KeyMaker(Clock.systemUTC());
    private static final Credential OURS = MAKER.authority("authority");
    private static final Credential NAMESAKE = MAKER.authority("authority");

    @TempDir
    Path folder;

    @BeforeEach
    void makeKeys() {
        for (int i = 0; i < 2; i++) {
            at(0).add(Purpose.SIGNING, MAKER::onCurve);
            at(0).add(Purpose.ENCRYPTION, MAKER::onCurve);
            at(0).add(Purpose.METADATA, name -> MAKER.forMetadata(name, OURS));
        }
    }

    @Test
    void aSigningKeyIsUsedADayAfterItWasFirstPublished() {
        at(5).publish("signing-2");
        at(9).publish("signing-2");
        at(10).publish("encryption-2");

        assertSafeFrom(29, judged(28).ofSwitchingTo("signing-2"));
        assertThat(judged(29).ofSwitchingTo("signing-2")).isEmpty();
    }

    @Test
    void anOldKeyIsRetiredADayAfterTheSwitch() {
        for (String purpose : new String[] {"signing", "encryption"}) {
            at(0).publish(purpose + "-2");
            at(30).switchTo(purpose + "-2");

            assertSafeFrom(54, judged(53).ofRetiring(purpose + "-1"));
            assertThat(judged(54).ofRetiring(purpose + "-1")).isEmpty();
        }
    }

    @Test
    void switchingBackNeedsNoWaitUnlessPartnersStillLackThatKey() {
        at(0).publish("signing-2");
        at(1).switchTo("signing-2");
        assertThat(judged(2).ofSwitchingTo("signing-1")).isEmpty();

        at(2).switchTo("signing-1");
        assertSafeFrom(24, judged(3).ofSwitchingTo("signing-2"));
        assertSafeFrom(26, judged(3).ofRetiring("signing-2"));
    }

    @Test
    void stepsThatNoPartnerNoticesNeedNoWait() {
        assertThat(judged(0).ofRetiring("encryption-2")).isEmpty();
        assertThat(judged(0).ofRevoking("metadata-2")).isEmpty();
        at(0).publish("signing-2");
        at(0).publish("encryption-2");

        assertThat(judged(0).ofRetiring("signing-2")).isEmpty();
        assertThat(judged(0).ofSwitchingTo("encryption-2")).isEmpty();
        assertThat(judged(0).ofSwitchingTo("metadata-2")).isEmpty();
    }

    @Test
    void aPublishedEncryptionKeyIsWithdrawnADayBeforeItIsRetired() {
        at(0).publish("encryption-2");
        assertNeverSafe(judged(1000).ofRetiring("encryption-2"));

        at(1000).withdraw("encryption-2");

        assertThat(at(1000).ring().encryption()).hasSize(1);
        assertThat(at(1000).ring().decrypting()).hasSize(2);
        assertSafeFrom(1024, judged(1000).ofRetiring("encryption-2"));
        assertThatThrownBy(() -> at(1000).withdraw("encryption-1")).hasMessageContaining("only if it is published");
        assertThatThrownBy(() -> at(1000).withdraw("signing-2")).hasMessageContaining("only an encryption key");
    }

    @Test
    void aSignerIsRevokedADayAfterItsLastUseEvenIfItWasRetiredMeanwhile() {
        at(3).switchTo("metadata-2");
        assertThat(judged(4).ofRetiring("metadata-1")).isEmpty();
        at(4).retire("metadata-1");

        assertSafeFrom(27, judged(26).ofRevoking("metadata-1"));
        assertThat(judged(27).ofRevoking("metadata-1")).isEmpty();
    }

    @Test
    void noWaitMakesAnotherAuthorityKnownButGoingBackIsFree() throws IOException {
        at(0).add(Purpose.METADATA, name -> MAKER.forMetadata(name, NAMESAKE));
        assertNeverSafe(judged(1000).ofSwitchingTo("metadata-3"));
        assertNeverSafe(judged(1000).ofCertifying("metadata-1", chain("metadata-1", NAMESAKE)));
        assertThat(judged(0).ofCertifying("metadata-1", chain("metadata-1", OURS)))
                .isEmpty();

        at(0).switchTo("metadata-3");
        assertThat(judged(0).ofSwitchingTo("metadata-1")).isEmpty();
    }

    @Test
    void aNewCertificateStartsAPublishedKeysDayAgain() throws IOException {
        at(0).publish("signing-2");
        Path chain = chain("signing-2", OURS);
        assertThat(judged(30).ofCertifying("signing-2", chain)).isEmpty();

        at(30).certify("signing-2", chain);
        at(40).certify("signing-2", chain);

        assertSafeFrom(54, judged(40).ofSwitchingTo("signing-2"));
    }

    @Test
    void aNewCertificateForTheActiveKeyMattersOnlyIfItSigns() throws IOException {
        assertNeverSafe(judged(1000).ofCertifying("signing-1", chain("signing-1", OURS)));
        assertThat(judged(0).ofCertifying("encryption-1", chain("encryption-1", OURS)))
                .isEmpty();
    }

    @Test
    void aFolderOfTheFirstReleaseCountsFromItsLastChangeAndIsReadUnchanged() throws IOException {
        String old = "signing-1=active\nsigning-2=published\nencryption-1=previous\nencryption-2=active\n";
        Files.setLastModifiedTime(Files.writeString(stages(), old), FileTime.from(hour(7)));

        assertSafeFrom(31, judged(8).ofSwitchingTo("signing-2"));
        assertThat(stages()).hasContent(old);

        at(20).add(Purpose.SIGNING, MAKER::onCurve);
        assertSafeFrom(31, judged(20).ofSwitchingTo("signing-2"));
        assertSafeFrom(31, judged(20).ofRetiring("encryption-1"));
    }

    /** That release refuses a folder with any property that is not a key's stage. */
    @Test
    void theFirstReleaseFindsNothingButStages() throws IOException {
        at(0).publish("signing-2");
        at(1).switchTo("signing-2");
        Properties read = new Properties();
        try (Reader text = Files.newBufferedReader(stages())) {
            read.load(text);
        }

        assertThat(read)
                .isEqualTo(Map.of(
                        "signing-1", "previous",
                        "signing-2", "active",
                        "encryption-1", "active",
                        "encryption-2", "new",
                        "metadata-1", "active",
                        "metadata-2", "new"));
    }

    private Path chain(String name, Credential authority) throws IOException {
        Credential certified = MAKER.certified(at(0).read(name), authority, URI.create("https://ca.invalid/list"));
        return Files.writeString(
                folder.resolve("chain.txt"),
                certified.chain().stream().map(Certificates::pem).collect(Collectors.joining()));
    }

    private static void assertSafeFrom(int hour, Optional<Rollover.Risk> risk) {
        assertThat(risk.orElseThrow().safeFrom()).isEqualTo(hour(hour));
    }

    private static void assertNeverSafe(Optional<Rollover.Risk> risk) {
        assertThat(risk.orElseThrow().safeFrom()).isNull();
    }

    private Path stages() {
        return folder.resolve("stages.properties");
    }

    private Rollover judged(int hour) {
        return new Rollover(at(hour));
    }

    private KeyFolder at(int hour) {
        return new KeyFolder(folder, Clock.fixed(hour(hour), ZoneOffset.UTC));
    }

    private static Instant hour(int hour) {
        return START.plus(Duration.ofHours(hour));
    }
}
