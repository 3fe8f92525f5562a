package org.ciconia.system.drills;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.devkit.bench.Counterparts;
import org.ciconia.devkit.bench.KeyKind;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.Browser;
import org.ciconia.devkit.browser.Family;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.system.support.DrillFigures;
import org.ciconia.system.support.RealNode;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Forger;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.HandmadeSp;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The long runs on one node with production settings. They assert what must hold, and print what they measure. */
@Tag("drill")
class NodeDrill {
    @Test
    void noAcknowledgedRegistryChangeIsLostToAKill() throws Exception {
        List<String> acknowledged = new CopyOnWriteArrayList<>();
        try (RealNode node = RealNode.quick(false)) {
            for (int round = 0; round < 20; round++) {
                String prefix = "r" + round + "-";
                int before = acknowledged.size();
                CompletableFuture<Void> writing = CompletableFuture.runAsync(() -> IntStream.range(0, 10_000)
                        .forEach(i -> {
                            node.server().admin().post("/api/parties", party(prefix + i));
                            acknowledged.add(prefix + i);
                        }));
                Await.until("writes are under way", () -> acknowledged.size() > before + 2);
                node.kill();
                assertThatThrownBy(writing::join).hasMessageContaining("cannot reach");
                node.start();
            }
            assertThat(node.server().admin().call("GET", "/api/parties").findValuesAsString("name"))
                    .containsAll(acknowledged);
            assertThat(node.sql("PRAGMA integrity_check")).containsExactly("ok");
        }
        DrillFigures.print("20 kills: all %d acknowledged changes are there", acknowledged.size());
    }

    @Test
    void aHundredThousandLoginsInASmallHeap() throws IOException {
        // P-256 keys halve the time that this drill takes.
        try (RealNode node = new RealNode(Counterparts.withNewKeys(KeyKind.CURVE), true, Map.of(), "-Xmx256m")) {
            List<Long> live = new ArrayList<>();
            for (int part = 0; part < 5; part++) {
                node.driver().run(20_000, 4, 20_000);
                Run.of(
                                Run.java().replaceFirst("java$", "jcmd"),
                                String.valueOf(node.server().process().pid()),
                                "GC.run")
                        .succeeded();
                live.add(Math.round(node.metric("jvm_memory_used_bytes{area=\"heap\"") / (1 << 20)));
            }
            assertThat(live.get(4)).isLessThan(live.get(0) + 10);
            node.assertKnowsNoCitizen();
            assertThat(node.ciconia("audit", "verify").succeeded().out()).contains("400000 records");
            DrillFigures.print("100,000 logins: live heap after each 20,000, in MiB: %s", live);
        }
    }

    @Test
    void manyPartiesAndLargeMetadata() throws IOException {
        try (RealNode few = RealNode.quick(false);
                RealNode many = RealNode.quick(false)) {
            few.server()
                    .admin()
                    .post(
                            "/api/apply",
                            IntStream.range(0, 3).mapToObj(i -> party("p" + i)).toList());
            many.server()
                    .admin()
                    .post(
                            "/api/apply",
                            IntStream.range(0, 4998)
                                    .mapToObj(i -> party("p" + i))
                                    .toList());
            List<Double> ratios = Stream.generate(() -> cpuOfLogins(many) / cpuOfLogins(few))
                    .limit(9)
                    .toList();
            DrillFigures.print(
                    "A login with 5,000 parties costs %.2f times what it does with 5",
                    ratios.stream().skip(2).sorted().toList().get(3));

            assertThat(many.server().admin().call("GET", "/api/parties")).hasSize(5000);
            assertThat(many.metric("ciconia_logins_total"))
                    .as("logins among 5,000 parties")
                    .isEqualTo(9 * 400);

            double small = millisToPickFrom(1500, few);
            DrillFigures.print(
                    "An aggregate of 15,000 entities takes %.1f times as long as one of 1,500 (%.0f ms)",
                    millisToPickFrom(15_000, few) / small, small);
            assertThat(few.server().process().isAlive())
                    .as("the node, in its default heap")
                    .isTrue();
            assertThat(few.driver().login(1)).isNotEmpty();
        }
    }

    @Test
    void inputPastALimitIsRefusedByName() throws IOException {
        try (RealNode node = RealNode.quick(false);
                Browser browser = new Browser(List.of())) {
            Visit sso = Visit.get(node.server().local("https://node.invalid/saml/sso"));
            UnaryOperator<String> base64 = xml -> Base64.getEncoder().encodeToString(xml.getBytes(UTF_8));
            Map<Visit, String> inputs = Map.of(
                    sso.with("SAMLRequest", base64.apply("<a>" + "x".repeat(300_000) + "</a>")), "message-too-large",
                    Visit.get(sso.url() + "?SAMLRequest=" + Forger.deflated("<a>" + "x".repeat(10_000_000) + "</a>")),
                            "message-too-large",
                    sso.with("SAMLRequest", base64.apply("<a>".repeat(30_000))), "xml-too-deep",
                    sso.with("SAMLRequest", base64.apply("<a/>")).with("RelayState", "x".repeat(2000)),
                            "relay-state-too-long");
            double slowest = 0;
            for (var input : inputs.entrySet()) {
                List<Arrival> tries = Stream.generate(() -> browser.open(input.getKey(), Family.IPV4))
                        .limit(6)
                        .toList();
                assertThat(tries)
                        .allSatisfy(page -> assertThat(
                                        page.page().select("[data-problem]").attr("data-problem"))
                                .isEqualTo(input.getValue()));
                slowest = Math.max(
                        slowest,
                        tries.stream()
                                .skip(1)
                                .mapToDouble(page -> page.hop().millis())
                                .max()
                                .orElseThrow());
            }
            DrillFigures.print("Input past a message's limits: the slowest of 20 refusals took %.0f ms", slowest);
        }
    }

    private static double cpuOfLogins(RealNode node) {
        Duration before = node.server().cpu();
        node.driver().run(400, 2, 200);
        return node.server().cpu().minus(before).toMillis();
    }

    private static double millisToPickFrom(int entities, RealNode node) {
        String aggregate = IntStream.range(0, entities)
                .mapToObj(i -> new HandmadeIdp("e" + i)
                        .metadata()
                        .replaceFirst("(?s)<RoleDescriptor.*?/>", "")
                        .replaceFirst("<KeyDescriptor>.*?</KeyDescriptor>", ""))
                .collect(Collectors.joining(
                        "",
                        "<EntitiesDescriptor xmlns='urn:oasis:names:tc:SAML:2.0:metadata'>",
                        "</EntitiesDescriptor>"));
        return DoubleStream.generate(() -> {
                    long began = System.nanoTime();
                    JsonNode plan = node.server()
                            .admin()
                            .post(
                                    "/api/apply?dryRun=true",
                                    List.of(Map.of(
                                            "kind",
                                            "idp",
                                            "name",
                                            "picked",
                                            "entityId",
                                            "urn:test:idp:e7",
                                            "metadata",
                                            aggregate)));
                    assertThat(plan.toString()).contains("picked", "add");
                    return (System.nanoTime() - began) / 1e6;
                })
                .limit(4)
                .min()
                .orElseThrow();
    }

    private static Map<String, Object> party(String name) {
        return Map.of("kind", "sp", "name", name, "enabled", true, "metadata", new HandmadeSp(name).metadata());
    }
}
