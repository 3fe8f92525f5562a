package org.ciconia.system.overload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.common.Programs;
import org.ciconia.devkit.demo.Postgres;
import org.ciconia.identity.crypto.Certificates;
import org.ciconia.identity.crypto.Credential;
import org.ciconia.identity.crypto.KeyMaker;
import org.ciconia.identity.crypto.KeyRing;
import org.ciconia.identity.model.Country;
import org.ciconia.identity.model.Level;
import org.ciconia.saml.metadata.Endpoints;
import org.ciconia.saml.publish.MetadataWriter;
import org.ciconia.saml.publish.NodeFacts;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.AdminApi;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Two instances of a node on PostgreSQL behind Apache, while one thing at a time fails. */
@Order(14)
class OutageIT {
    private static final String REFUSED = "ciconia_refusals_total{code=\"xml-malformed\"";
    private static Postgres postgres;
    private static Process database;
    private static TlsNode site;

    @BeforeAll
    static void start() throws IOException {
        RealNode.requirePostgres();
        Prerequisites.tool("apache2");
        Prerequisites.secondLoopbackAddress();
        postgres = Postgres.find(Files.createTempDirectory(Run.scratch(), "postgres"), Demo.freeBlock());
        startDatabase();
        site = new TlsNode(2, postgres.settings("public"));
    }

    @AfterAll
    static void stop() throws IOException {
        if (site != null) {
            site.close();
        }
        if (postgres != null) {
            postgres.stop();
            Programs.deleteTree(postgres.folder().resolve("cluster").toRealPath());
        }
    }

    @BeforeEach
    void bothServe() {
        Await.until("Apache uses both", () -> served(1) && served(2));
    }

    /** This stands here because a PostgreSQL already runs. */
    @Test
    void theSensorsServerWorksOnPostgres() throws IOException {
        try (SensorsOnPostgres sensors = new SensorsOnPostgres(postgres)) {
            sensors.assertStoresAndAnswers();
        }
    }

    @Test
    void postgresStops() throws IOException {
        postgres.stop();
        try {
            assertOutageShows();
        } finally {
            startDatabase();
        }
        Await.until("logins go on", site::signsIn);
    }

    @Test
    void postgresFreezes() {
        signal("-STOP", Stream.of(database.toHandle()));
        signal("-STOP", database.descendants());
        try {
            assertOutageShows();
        } finally {
            signal("-CONT", Stream.concat(Stream.of(database.toHandle()), database.descendants()));
        }
        Await.until("logins go on", site::signsIn);
    }

    @Test
    void anInstanceThatHangsIsTakenOutAndNoPostIsDeliveredTwice() throws IOException {
        double before = refused(1) + refused(2);
        long takenOut = timesTakenOut(2);
        List<CompletableFuture<TlsPort.Answer>> posts;
        signal("-STOP", Stream.of(site.instance(2).process().toHandle()));
        try {
            posts = IntStream.range(0, 4)
                    .mapToObj(
                            i -> CompletableFuture.supplyAsync(OutageIT::postNonsense, job -> new Thread(job).start()))
                    .toList();
            Await.until("Apache takes it out", () -> timesTakenOut(2) > takenOut);
            assertThat(posts).anyMatch(post -> !post.isDone());
            assertThat(site.signsIn() && site.signsIn()).isTrue();
        } finally {
            signal("-CONT", Stream.of(site.instance(2).process().toHandle()));
        }
        // The posts waited longer than Apache's probe does, and are still answered once each.
        assertThat(posts).allMatch(post -> post.join().status() == 400);
        assertThat(refused(1) + refused(2) - before).isEqualTo(posts.size());
        Await.until("it is back", () -> served(2));
    }

    @Test
    void anInstanceThatLacksAnAnchorTakesOnlyItselfOut() throws IOException {
        Credential signer = new KeyMaker(Clock.systemUTC()).onCurve("Greece");
        List<Path> anchors = List.of(site.file("trust/EL.pem"), site.file("trust-2/EL.pem"));
        for (Path anchor : anchors) {
            Files.writeString(anchor, Certificates.pem(signer.certificate()));
        }
        String metadata = new String(
                new MetadataWriter(
                                new Endpoints("https://el.invalid"),
                                new KeyRing(List.of(signer), List.of(signer), signer),
                                Clock.systemUTC())
                        .nodeAsIdp(new NodeFacts(new Country("EL"), List.of(Level.HIGH.uri()), null)),
                UTF_8);
        Path file = Files.writeString(site.file("el.xml"), metadata);
        Await.until(
                "the peer is added",
                () -> site.ciconia(
                                        "peer",
                                        "add",
                                        file.toString(),
                                        "--id=el",
                                        "--country=EL",
                                        "--profile=eidas",
                                        "--level=high",
                                        "--enable")
                                .exit()
                        == 0);
        Await.until("the other trusts it", () -> site.instance(2).metric("ciconia_peer_trusted") == 1);
        long takenOut = timesTakenOut(2);

        Files.delete(anchors.get(1));
        Await.until("Apache takes it out", () -> timesTakenOut(2) > takenOut);
        assertThat(site.instance(2).readiness().body()).contains("trust-anchor-missing");
        assertThat(site.instance(2).metric("ciconia_ready")).isZero();
        assertThat(served(2)).isFalse();
        assertThat(site.instance(1).metric("ciconia_peer_trusted")).isOne();
        assertThat(site.signsIn()).isTrue();

        Files.copy(anchors.get(0), anchors.get(1));
        Await.until("it is back", () -> served(2));
    }

    /** In a network of its own, so that the machine's firewall stays as it is. */
    @Test
    void underTheShippedFirewallRuleOneAddressCannotHoldApachesThreads() {
        Prerequisites.root();
        Prerequisites.tool("nft");
        Run.of(
                        Prerequisites.networkNamespace(),
                        "-n",
                        "sh",
                        "-c",
                        "ip link set lo up && exec \"$@\"",
                        "sh",
                        Run.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dciconia.home=" + Run.HOME,
                        "-cp",
                        System.getProperty("java.class.path"),
                        StalledHandshakes.class.getName(),
                        site.file("").toString())
                .succeeded();
    }

    static final class StalledHandshakes {
        private StalledHandshakes() {}

        public static void main(String[] arguments) throws IOException {
            Path node = Path.of(arguments[0]);
            TlsPort tlsPort = new TlsPort(8443, node.resolve("tls/certificate.pem"));
            try (WebTier apache = WebTier.asTheManualSays(node, 8443, List.of(8412))) {
                Await.until("Apache listens", () -> tlsPort.admits(TlsPort.CITIZEN));
                try (Flood flood = Flood.stalledHandshakes(tlsPort, 4100)) {
                    assertThat(flood.connections()).isGreaterThanOrEqualTo(256).isLessThan(1024);
                    assertThat(tlsPort.ask(TlsPort.CITIZEN, TlsPort.get("/web-tier/index.html"))
                                    .status())
                            .isEqualTo(200);
                }
                assertThat(apache.log()).content().doesNotContain(TlsPort.STRANGER);
            }
        }
    }

    private static void assertOutageShows() {
        for (TlsNode.Instance one : List.of(site.instance(1), site.instance(2))) {
            Await.until("it shows", () -> one.readiness().body().contains("database-unavailable"));
            assertThat(one.metric("ciconia_ready")).isZero();
            assertThat(one.metric("ciconia_database_up")).isZero();
            assertThat(one.admin("GET", "/health/live", null).status()).isEqualTo(200);
            AdminApi.Reply reply = one.admin("GET", "/api/parties", null);
            assertThat(reply.status()).isEqualTo(503);
            assertThat(reply.json().toString()).contains("unavailable");
        }
        assertThat(postNonsense().status()).isEqualTo(503);
    }

    /** Whether one of a few requests through Apache reaches this instance. */
    private static boolean served(int instance) {
        double before = refused(instance);
        IntStream.range(0, 4).forEach(i -> postNonsense());
        return refused(instance) > before;
    }

    private static TlsPort.Answer postNonsense() {
        return site.tlsPort().ask(TlsPort.CITIZEN, Flood.posted("<"));
    }

    private static double refused(int instance) {
        double count = site.instance(instance).metric(REFUSED);
        return Double.isNaN(count) ? 0 : count;
    }

    private static long timesTakenOut(int instance) {
        try (Stream<String> lines = Files.lines(site.logs().get(2))) {
            return lines.filter(line -> line.matches(
                            ".*DISABLING.*:" + site.instance(instance).port() + "\\b.*"))
                    .count();
        } catch (IOException e) {
            throw new java.io.UncheckedIOException(e);
        }
    }

    private static void signal(String signal, Stream<ProcessHandle> processes) {
        // One of PostgreSQL's may have ended meanwhile, so the exit code says nothing.
        Run.of(Stream.concat(
                        Stream.of(Prerequisites.tool("kill"), signal), processes.map(one -> String.valueOf(one.pid())))
                .toArray(String[]::new));
    }

    private static void startDatabase() throws IOException {
        database = Programs.start(
                postgres.prepare(), postgres.folder(), postgres.folder().resolve("postgres.log"));
    }
}
