package org.ciconia.system.load;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.SimpleSamlPhp;
import org.ciconia.system.support.UsesSharedDemo;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Short runs through Gatling. They assert the shape of a result, and never a speed. */
@Order(5)
class RampIT {
    @TempDir
    Path out;

    @Test
    void aShortRampOfWholeLoginsThroughApache() throws IOException {
        Prerequisites.tool("apache2");
        Prerequisites.ipv6();
        JsonNode result = LoadKitRun.of(
                        out, "rates=0.3,0.4,0.5,0.6,0.7,0.8,0.9", "step=3s", "bursts=1,10", "countries=ES,DE")
                .result();

        assertThat(result.get("verdict").asString()).isIn("too-few-samples", "generator-limited", "unstable");
        assertThat(result.get("knee").isNull()).isTrue();
        assertThat(result.get("family").asString()).isEqualTo("ipv6");
        assertThat(result.get("steps").valueStream())
                .hasSizeGreaterThanOrEqualTo(8)
                .allSatisfy(step -> assertThat(step.propertyNames())
                        .contains("offered", "achieved", "meanMs", "p95Ms", "p99Ms", "failed"));
        assertThat(LoadKitRun.sum(result.get("steps"), "count"))
                .isGreaterThan(LoadKitRun.sum(result.get("steps"), "failed"));
        assertThat(result.get("hops").findValuesAsString("server"))
                .contains("portal", "node-de", "node-es", "idp-mock");
        assertThat(result.get("cpu").findValuesAsString("process"))
                .contains("portal", "node-de", "node-es", "idp-mock", "apache", "generator");
        assertThat(result.get("bursts").valueStream()).hasSize(2).allSatisfy(burst -> {
            assertThat(burst.get("failed").asInt()).isZero();
            assertThat(burst.get("waitingMs").asDouble())
                    .isPositive()
                    .isLessThanOrEqualTo(burst.get("processingMs").asDouble());
        });
        assertThat(Files.readAllLines(out.resolve("samples.csv")))
                .hasSize(1
                        + (int) (LoadKitRun.sum(result.get("steps"), "count")
                                + LoadKitRun.sum(result.get("warmUp"), "count")));
        assertThat(ProcessHandle.allProcesses().flatMap(process -> process.info().commandLine().stream()))
                .noneMatch(line -> line.contains("federation-" + Integer.toHexString(out.hashCode())));

        try (Chromium chromium = new Chromium()) {
            Page page = chromium.newContext().newPage();
            List<String> trouble = new ArrayList<>();
            page.onPageError(trouble::add);
            page.onRequest(request -> trouble.add(request.url().startsWith("file:") ? null : request.url()));
            page.navigate(out.resolve("report.html").toUri().toString());

            assertThat(page.innerText("h1")).isEqualTo(result.get("summary").asString());
            assertThat(page.locator(".chart svg").count()).isEqualTo(5);
            assertThat(trouble).containsOnlyNulls();
        }
    }

    @Test
    @Tag("drill")
    void thePortalAloneIsLoadedByAPlayedNode() {
        JsonNode result = LoadKitRun.of(out, "tier=portal", "apache=false", "warm-up=1s", "rates=2,3", "step=2s")
                .result();

        assertThat(LoadKitRun.sum(result.get("steps"), "count"))
                .isGreaterThan(LoadKitRun.sum(result.get("steps"), "failed"));
        assertThat(result.get("hops").findValuesAsString("server")).containsOnly("portal");
    }

    @Test
    @Tag("drill")
    void aPausedServerShowsInTheTail() {
        JsonNode result = LoadKitRun.of(
                        out, "workload=known", "workers=500", "service=20ms", "pause=3s", "rates=30", "step=10s")
                .result();
        // A closed loop would have sent one request during the pause, and hidden it.
        assertThat(result.findValues("p95Ms").stream().filter(p95 -> p95.asDouble() > 1500))
                .isNotEmpty();
    }

    /** The server's response time is set by a timer, and is much longer than any delay that the machine adds. */
    @Test
    @Tag("drill")
    void aFlatCurveIsNotReachedAndFailsAGateAboveIt() {
        LoadKitRun run = LoadKitRun.of(
                out, "workload=known", "workers=500", "service=150ms", "rates=40,50,60", "step=4s", "at-least=100");
        assertThat(LoadKitRun.resultIn(out).get("verdict").asString()).isEqualTo("not-reached");
        assertThat(run.run().exit()).isEqualTo(1);
        assertThat(run.run().out()).contains("is below knee.at-least");
    }

    @Test
    @Tag("drill")
    void aGeneratorOutOfPortsIsFlagged() {
        String unshare = Prerequisites.networkNamespace();
        ProcessBuilder kit = LoadKitRun.command(out, "workload=known", "workers=500", "service=200ms", "budget=20s");
        kit.command()
                .addAll(
                        0,
                        List.of(
                                unshare,
                                "-rn",
                                "sh",
                                "-c",
                                "ip link set lo up && echo 40000 40019 > /proc/sys/net/ipv4/ip_local_port_range && exec \"$@\" -o",
                                "sh"));
        JsonNode result = new LoadKitRun(Run.of(kit), out).result();
        assertThat(result.get("verdict").asString()).isEqualTo("generator-limited");
        assertThat(result.get("summary").asString()).contains("out of local ports");
    }

    @Test
    @Tag("drill")
    void aStarvedGeneratorIsFlagged() throws Exception {
        String kill = Prerequisites.tool("kill");
        Process maven = LoadKitRun.command(out, "workload=known", "workers=100", "rates=20,40,60", "step=2s")
                .redirectErrorStream(true)
                .start();
        assertThat(maven.inputReader().lines().anyMatch(line -> line.contains("offered/s")))
                .isTrue();
        ProcessHandle generator = maven.descendants()
                .filter(process -> process.info().commandLine().orElse("").contains("ciconia.cwd"))
                .findFirst()
                .orElseThrow();
        while (generator.isAlive()) {
            Run.of(kill, "-STOP", String.valueOf(generator.pid()));
            Thread.sleep(300);
            Run.of(kill, "-CONT", String.valueOf(generator.pid()));
            Thread.sleep(200);
        }
        assertThat(maven.waitFor()).isZero();

        assertThat(LoadKitRun.resultIn(out).get("verdict").asString()).isEqualTo("generator-limited");
        assertThat(LoadKitRun.resultIn(out).get("summary").asString()).contains("lagged the plan");
    }

    @Test
    @Tag("drill")
    @UsesSharedDemo
    void theKitDrivesAnOpenIdConnectLogin() {
        JsonNode result = LoadKitRun.of(
                        out, "workload=oidc", "target=" + Demo.shared().url(Server.NODE_DE), "rates=2,3,4", "step=3s")
                .result();

        assertThat(LoadKitRun.sum(result.get("steps"), "count"))
                .isGreaterThan(LoadKitRun.sum(result.get("steps"), "failed"));
        assertThat(result.get("hops").toString()).contains("POST /oidc/token");
    }

    @Test
    @UsesSharedDemo
    void aLoginThatEndsWithAnotherCitizenStopsTheRunBeforeAnyLoad() throws IOException {
        Path citizens = Files.writeString(
                out.resolve("people.csv"), "country;username;password;surname\nES;lucia;lucia-demo;Peña Vidal\n");
        Run run = LoadKitRun.of(out, "target=" + Demo.shared().url(Server.PORTAL), "citizens=" + citizens)
                .run();

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("no load was sent: signed in as someone else");
        assertThat(out.resolve("result.json")).doesNotExist();
    }

    /** A SAML login that has nothing of Ciconia in it. */
    @Test
    @Tag("drill")
    void rampsSimpleSamlPhp(@TempDir Path folder) throws Exception {
        try (SimpleSamlPhp peer = new SimpleSamlPhp(folder)) {
            Path login = Files.writeString(
                    folder.resolve("login.yml"),
                    "start: " + peer.protectedPage()
                            + "\nfields:\n  username: ${user}\n  password: ${password}\nsuccess: ${surname}\n");
            Path users = Files.writeString(folder.resolve("users.csv"), "User;Password;Surname\nana;ana-demo;Peña\n");
            JsonNode result = LoadKitRun.of(
                            folder.resolve("out"), "login=" + login, "citizens=" + users, "rates=3,6", "step=2s")
                    .result();
            assertThat(LoadKitRun.sum(result.get("steps"), "count")).isPositive();
            assertThat(result.get("errors")).isEmpty();
            assertThat(result.get("hops").findValuesAsString("request"))
                    .contains("POST /module.php/saml/sp/saml2-acs.php/sp");
        }
    }

    @Test
    @Tag("drill")
    @UsesSharedDemo
    void twoGeneratorsMergeIntoOneReportOnARunningTarget() throws IOException {
        Demo demo = Demo.shared();
        Path options = Files.writeString(out.resolve("plan.yml"), """
                target: %s
                family: ipv4
                metrics: node-de=%s/metrics
                token: %s
                rates: [2, 4]
                step: 4s
                generators: 2
                start: %s
                """.formatted(
                        demo.url(Server.PORTAL),
                        demo.layout().adminUrl(Server.NODE_DE),
                        demo.data().adminToken(),
                        Instant.now().plusSeconds(45)));
        var other = CompletableFuture.supplyAsync(() -> LoadKitRun.of(out.resolve("a"), "options=" + options));
        JsonNode b = LoadKitRun.of(out.resolve("b"), "options=" + options).result();
        JsonNode a = other.join().result();
        JsonNode merged = LoadKitRun.of(out.resolve("all"), "merge=" + out.resolve("a") + "," + out.resolve("b"))
                .result();

        assertThat(a.get("steps").findValuesAsString("offered")).containsOnly("1.0", "2.0");
        assertThat(merged.get("steps").findValuesAsString("offered")).containsOnly("2.0", "4.0");
        assertThat(LoadKitRun.sum(merged.get("steps"), "count"))
                .isPositive()
                .isEqualTo(LoadKitRun.sum(a.get("steps"), "count") + LoadKitRun.sum(b.get("steps"), "count"));
        assertThat(merged.get("errors")).isEmpty();
        assertThat(merged.at("/cpu/0/process").asString()).isEqualTo("node-de");
        assertThat(merged.at("/cpu/0/msEach").asDouble()).isPositive();
    }
}
