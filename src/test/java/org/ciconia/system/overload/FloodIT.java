package org.ciconia.system.overload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** One node on SQLite that serves TLS itself, with a stranger at one address and a citizen at another. */
@Order(9)
class FloodIT {
    private static Path disk;
    private static boolean mounted;
    private static TlsNode site;

    @BeforeAll
    static void start() throws IOException {
        Prerequisites.secondLoopbackAddress();
        disk = Files.createTempDirectory("disk");
        mounted = "root".equals(System.getProperty("user.name"))
                && Run.of("mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", disk.toString())
                                .exit()
                        == 0;
        site = new TlsNode(0, Map.of("ciconia.database", disk.resolve("node.db").toString()));
    }

    @AfterAll
    static void stop() throws IOException {
        if (site != null) {
            site.close();
        }
        if (mounted) {
            Run.of("umount", disk.toString()).succeeded();
        }
        if (disk != null) {
            org.ciconia.common.Programs.deleteTree(disk);
        }
    }

    @Test
    void postsOfManyNodes() {
        assertThat(site.tlsPort().ask(TlsPort.STRANGER, Flood.nodeHeavyPost()).status())
                .isEqualTo(413);
        assertCitizensPass(Flood.repeated(site.tlsPort(), 40, Flood.nodeHeavyPost()));
    }

    @Test
    void apachesProbeOfAnIpv6AddressIsAnswered() {
        assertThat(site.tlsPort()
                        .ask(TlsPort.CITIZEN, "GET /web-tier/ready HTTP/1.0\r\nHost: ::1:8412\r\n\r\n")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void silentConnections() {
        assertCitizensPass(Flood.silent(site.tlsPort(), 4100));
        assertThat(site.instance(1).metric("ciconia_connections_dropped_total")).isGreaterThan(3000);
    }

    @Test
    void stalledBodies() {
        assertCitizensPass(Flood.stalled(site.tlsPort(), 300, Flood.unfinishedPost(30_000)));
    }

    @Test
    void aRepostedMessageLeavesLittleOnDiskAndEveryReferenceIsFound() throws IOException {
        long logged = Files.size(site.logs().get(0));
        List<String> references;
        try (Flood flood = Flood.repeated(site.tlsPort(), 64, site.usedMessage())) {
            // That is far more refusals than the log writes in full in one minute.
            Await.until("the flood goes on", () -> flood.sent() > 1500);
            assertThat(site.signsIn()).isTrue();
            references = Stream.of(TlsPort.CITIZEN, TlsPort.STRANGER)
                    .map(from ->
                            site.tlsPort().ask(from, TlsPort.get("/saml/acs")).reference())
                    .toList();
        }
        assertThat(Files.size(site.logs().get(0)) - logged).isLessThan(500_000);
        assertThat(references)
                .doesNotHaveDuplicates()
                .allSatisfy(reference -> assertThat(site.ciconia("audit", "search", reference)
                                .succeeded()
                                .out())
                        .contains(reference, "message-missing"));
    }

    @Test
    void twoLargeAggregatesAtOnce() {
        String logo = "<Extensions><Logo xmlns='urn:test'>" + "A".repeat(8000) + "</Logo></Extensions>";
        String entity = new HandmadeIdp("NUMBER").metadata().replace("<RoleD", logo + "<RoleD");
        StringBuilder all = new StringBuilder("<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata'>");
        for (int i = 0; all.length() < 32 << 20; i++) {
            all.append(entity.replace("NUMBER", "e" + i));
        }
        String aggregate = all.append("</EntitiesDescriptor>").toString();

        List<CompletableFuture<AdminApi.Reply>> replies = Stream.of("e1", "e2")
                .map(name ->
                        Map.of("kind", "idp", "name", name, "entityId", "urn:test:idp:" + name, "metadata", aggregate))
                .map(party -> CompletableFuture.supplyAsync(
                        () -> site.instance(1).admin("POST", "/api/parties", party), job -> new Thread(job).start()))
                .toList();

        assertThat(site.signsIn()).isTrue();
        replies.forEach(reply -> reply.join().ok());
    }

    @Test
    void aFullDiskShowsAndPassesByItself() throws IOException {
        Prerequisites.require(mounted, "this user may not mount a small disk");
        TlsNode.Instance node = site.instance(1);
        Path filler = disk.resolve("filler");
        String reference;
        try {
            assertThat(Run.of("dd", "if=/dev/zero", "of=" + filler, "bs=64k", "count=600")
                            .exit())
                    .isNotZero();
            Await.until("it shows", () -> node.readiness().body().contains("disk-full"));

            assertThat(node.readiness().status()).isEqualTo(503);
            assertThat(node.metric("ciconia_ready")).isZero();
            assertThat(node.metric("ciconia_database_up")).isZero();
            TlsPort.Answer page = site.tlsPort().ask(TlsPort.CITIZEN, TlsPort.get("/saml/sso"));
            assertThat(page.status()).isEqualTo(503);
            assertThat(page.text()).contains("Retry-After");
            reference = page.reference();
            assertThat(node.metric("ciconia_refusals_total{code=\"unavailable\""))
                    .isPositive();
            // Emptying SQLite's log frees a little room now and then, and a change that fits into it is stored.
            AdminApi.Reply change = IntStream.range(0, 5)
                    .mapToObj(attempt -> {
                        Run.of(
                                "dd",
                                "if=/dev/zero",
                                "of=" + filler,
                                "bs=4k",
                                "count=10000",
                                "oflag=append",
                                "conv=notrunc");
                        String name = "late" + attempt;
                        return node.admin(
                                "POST",
                                "/api/parties",
                                Map.of("kind", "sp", "name", name, "metadata", new HandmadeSp(name).metadata()));
                    })
                    .filter(reply -> reply.status() >= 300)
                    .findFirst()
                    .orElseThrow();
            assertThat(change.status()).as(change.body()).isEqualTo(503);
            assertThat(change.json().toString()).contains("unavailable");
        } finally {
            Files.delete(filler);
        }
        Await.until("it recovers", () -> node.readiness().status() == 200);
        assertThat(site.signsIn()).isTrue();
        assertThat(site.logs().get(0)).content().contains(reference);
        site.ciconia("audit", "verify").succeeded();
    }

    private static void assertCitizensPass(Flood flood) {
        try (flood) {
            assertThat(site.signsIn()).isTrue();
            assertThat(site.signsIn()).isTrue();
            assertThat(site.instance(1).readiness().status()).isEqualTo(200);
        }
    }
}
