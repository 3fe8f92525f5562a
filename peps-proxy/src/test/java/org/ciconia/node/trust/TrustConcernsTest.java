package org.ciconia.node.trust;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.ciconia.fetch.FetchSettings;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.SignatureAlgorithm;
import org.ciconia.identity.crypto.SignatureAlgorithm.Signer;
import org.ciconia.identity.model.Country;
import org.ciconia.registry.overview.Concern;
import org.ciconia.saml.crypto.XmlSignatures;
import org.ciconia.saml.xml.Xml;
import org.ciconia.saml.xml.Xml.Ns;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustConcernsTest {
    private static final Country EL = Country.of("EL");

    @TempDir
    Path folder;

    private TrustStore store;

    @BeforeEach
    void writeFiles() throws IOException {
        Credential key = TestAuthority.MAKER.onCurve("publisher");
        Path anchor = Files.writeString(folder.resolve("EL.pem"), Certificates.pem(key.certificate()));
        Xml list = Xml.root(Ns.SERVICE_LIST, "MetadataServiceList")
                .set("ID", "_list")
                .set("IssueDate", Instant.now())
                .set("NextUpdate", Instant.now().plus(Duration.ofDays(10)));
        list.add(Ns.SERVICE_LIST, "MetadataList").set("Territory", "EL");
        XmlSignatures.sign(list, new Signer(key, SignatureAlgorithm.ECDSA_SHA256));
        String listFile = Files.write(folder.resolve("list.xml"), list.bytes()).toString();
        store = new TrustStore(
                new TrustSettings(List.of(), folder.toFile(), listFile, anchor.toFile()),
                new FetchSettings(List.of(), null, null, Duration.ofSeconds(5), Duration.ofHours(1)),
                null,
                Clock.systemUTC());
    }

    @Test
    void aServiceListInAFileShowsFromAWeekBeforeItEnds() {
        assertThat(after(2).serviceList()).isEmpty();
        assertThat(after(4).serviceList()).map(Concern::urgency).containsExactly(Concern.Urgency.SOON);
        assertThat(after(11).serviceList()).map(Concern::urgency).containsExactly(Concern.Urgency.NOW);
    }

    @Test
    void anAnchorShowsFromAMonthBeforeItEnds() {
        assertThat(after(3 * 365 - 35).anchor("el", EL)).isEmpty();
        assertThat(after(3 * 365 - 25).anchor("el", EL).map(Concern::code)).contains("anchor-ends");
    }

    @Test
    void aDamagedFileShowsWhileItsLastGoodContentServes() throws IOException {
        assertThat(store.serviceList()).isPresent();
        assertThat(store.unusableFiles()).isEmpty();

        Files.writeString(folder.resolve("list.xml"), "<half");

        assertThat(store.serviceList()).isPresent();
        assertThat(store.unusableFiles()).singleElement().asString().contains("list.xml");
    }

    private TrustConcerns after(int days) {
        return new TrustConcerns(store, null, Clock.offset(Clock.systemUTC(), Duration.ofDays(days)));
    }
}
