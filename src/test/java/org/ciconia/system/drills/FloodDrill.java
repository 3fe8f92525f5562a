package org.ciconia.system.drills;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.ciconia.common.CommandFailure;
import org.ciconia.devkit.bench.Driver;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.overload.Flood;
import org.ciconia.system.overload.TlsNode;
import org.ciconia.system.overload.TlsPort;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.DrillFigures;
import org.ciconia.system.support.Journey;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each flood from one address, while citizens at another sign in without a pause, each on new connections. */
@Tag("drill")
class FloodDrill {
    private static final long FLOOD_NANOS = Long.getLong("flood.seconds", 15) * 1_000_000_000L;
    private static final int CITIZENS = 2;

    private record Target(String name, BooleanSupplier login, Path database, List<Path> logs) {
        /** The database's pages, in use or free, and the logs. SQLite's write-ahead log is not counted, as it ends up in those pages. */
        long bytes() throws SQLException {
            try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + database);
                    Statement query = db.createStatement();
                    ResultSet size = query.executeQuery(
                            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")) {
                return size.getLong(1)
                        + logs.stream().mapToLong(log -> log.toFile().length()).sum();
            }
        }
    }

    private record Tally(int begun, int completed) {}

    @Test
    void node() throws Exception {
        floodNode(false);
    }

    @Test
    void nodeBehindApache() throws Exception {
        floodNode(true);
    }

    private static void floodNode(boolean apache) throws Exception {
        Prerequisites.secondLoopbackAddress();
        try (TlsNode site = new TlsNode(apache ? 1 : 0, Map.of())) {
            String name = apache ? "node behind Apache" : "node";
            withstands(
                    new Target(name, site::signsIn, site.file("node.db"), site.logs()),
                    floods(site.tlsPort(), apache, site.usedMessage()));

            // As many logins at once as the node has workers, all from one address.
            try (Driver driver = site.newDriver()) {
                double shed = site.instance(1).metric("ciconia_logins_shed_total");
                driver.run(480, 24, 100);
                assertThat(site.instance(1).metric("ciconia_logins_shed_total")).isEqualTo(shed);
            }
        }
    }

    @Test
    void portal() throws Exception {
        floodPortal(false);
    }

    @Test
    void portalBehindApache() throws Exception {
        floodPortal(true);
    }

    private static void floodPortal(boolean apache) throws Exception {
        Prerequisites.secondLoopbackAddress();
        if (apache) {
            Prerequisites.tool("apache2");
        }
        try (Demo demo = new Demo()) {
            ProcessBuilder up = demo.upCommand("--detach", apache ? "--with=apache" : "--https");
            // A real node's heap, in place of the demo's.
            up.environment().put("_JAVA_OPTIONS", "-Xms64m -Xmn85m -Xmx256m");
            Run.of(up).succeeded();
            TlsPort tlsPort = new TlsPort(demo.basePort(), demo.data().tlsCertificate());
            Map<String, Callable<Flood>> floods = floods(tlsPort, apache, usedMessage(demo));
            floods.put(
                    "a crawler without cookies",
                    () -> Flood.repeated(tlsPort, 16, TlsPort.get("/login?next=/services/address&country=ES")));
            Stream<Path> logs =
                    Stream.of(demo.data().log("portal"), demo.data().root().resolve("apache/error.log"));
            withstands(
                    new Target(
                            apache ? "portal behind Apache" : "portal",
                            () -> signsIn(demo),
                            demo.data().of(Server.PORTAL).resolve("portal.db"),
                            logs.toList()),
                    floods);
        }
    }

    private static Map<String, Callable<Flood>> floods(TlsPort tlsPort, boolean apache, String usedMessage) {
        Map<String, Callable<Flood>> floods = new LinkedHashMap<>();
        floods.put("80 posts of many nodes", () -> Flood.repeated(tlsPort, 80, Flood.nodeHeavyPost()));
        floods.put("4,100 silent connections", () -> Flood.silent(tlsPort, 4100));
        // Behind Apache, the firewall rule lets no more through, and this drill runs without it.
        floods.put("stalled handshakes", () -> Flood.stalledHandshakes(tlsPort, apache ? 256 : 4100));
        floods.put("256 stalled bodies", () -> Flood.stalled(tlsPort, 256, Flood.unfinishedPost(30_000)));
        floods.put("a message re-posted on 64 connections", () -> Flood.repeated(tlsPort, 64, usedMessage));
        floods.put("bare refusals", () -> Flood.repeated(tlsPort, 16, TlsPort.get("/saml/acs")));
        return floods;
    }

    private static void withstands(Target target, Map<String, Callable<Flood>> floods) throws Exception {
        long quiet = target.bytes();
        int logins = signIn(target).completed();
        long perLogin = (target.bytes() - quiet) / logins;
        SoftAssertions softly = new SoftAssertions();
        long began = System.nanoTime();
        long grown = 0;
        for (Map.Entry<String, Callable<Flood>> kind : floods.entrySet()) {
            long before = target.bytes();
            try (Flood flood = kind.getValue().call()) {
                Tally tally = signIn(target);
                long growth = Math.max(0, target.bytes() - before - perLogin * tally.completed());
                grown += growth;
                DrillFigures.print(
                        "Flood of the %s, %s (%d sent): %d of %d logins completed, and the disk grew by %d kB beside them",
                        target.name(), kind.getKey(), flood.sent(), tally.completed(), tally.begun(), growth / 1000);
                softly.assertThat(100.0 * tally.completed() / tally.begun())
                        .as(kind.getKey())
                        .isGreaterThanOrEqualTo(99);
            }
        }
        double perMinute = grown / Math.max(1, (System.nanoTime() - began) / 60e9);
        DrillFigures.print("Floods of the %s: %.0f kB a minute", target.name(), perMinute / 1000);
        softly.assertThat(perMinute).isLessThanOrEqualTo(1e6);
        softly.assertAll();
    }

    private static Tally signIn(Target target) {
        AtomicInteger begun = new AtomicInteger();
        AtomicInteger completed = new AtomicInteger();
        long began = System.nanoTime();
        Runnable citizen = () -> {
            while (System.nanoTime() - began < FLOOD_NANOS) {
                begun.incrementAndGet();
                completed.addAndGet(target.login().getAsBoolean() ? 1 : 0);
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(citizen, job -> new Thread(job).start()))
                .limit(CITIZENS)
                .toList()
                .forEach(CompletableFuture::join);
        return new Tally(begun.get(), completed.get());
    }

    private static boolean signsIn(Demo demo) {
        try (Journey journey = new Journey(demo, "ES", "lucia", "/services/address")) {
            return journey.finish().succeeded();
        } catch (CommandFailure e) {
            System.out.println("A login broke off: " + e.getMessage());
            return false;
        }
    }

    private static String usedMessage(Demo demo) throws IOException {
        try (Journey journey = new Journey(demo, "ES", "lucia", "/services/address")) {
            Visit answer = journey.before(Server.PORTAL, "/saml/acs");
            assertThat(journey.finish(answer).succeeded()).isTrue();
            return Flood.posted(
                    answer.form().stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
        }
    }
}
