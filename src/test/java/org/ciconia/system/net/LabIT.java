package org.ciconia.system.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.ciconia.system.support.Chromium;
import org.ciconia.system.support.Cli;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.HandmadeIdp;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Short runs on links that were built to have a fault, or none. */
@Order(2)
class LabIT {
    private static final Map<String, CompletableFuture<NetRun>> RUNS = new HashMap<>();

    @BeforeAll
    static void start() throws IOException {
        NetRun.needsTheLab();
        Stream.of("tcpreplay", "tracepath", "swanctl", "openvpn", "sshd").forEach(Prerequisites::tool);
        String link =
                "rtt-ms: 10\nb-to-a: {mbps: 10}\na-to-b: {mbps: 10, limiter: {kind: policer, traffic: %s, mbps: 3}}";
        RUNS.put("clean", NetRun.start("sweep", "--quick", "--lab", "clean"));
        RUNS.put(
                "udp",
                NetRun.start(
                        "sweep",
                        "--quick",
                        "--lab",
                        NetRun.file(
                                "rtt-ms: 10\na-to-b: {mbps: 10, limiter: {kind: policer, traffic: udp, mbps: 3}}\nb-to-a: {mbps: 5, limiter: {kind: punishing, traffic: udp, mbps: 4}}")));
        RUNS.put("ipv6", NetRun.start("sweep", "--quick", "--lab", NetRun.file(link.formatted("ipv6"))));
        RUNS.put(
                "day",
                NetRun.start(
                        "campaign",
                        "--plan",
                        NetRun.file("{rounds: 4, every: 6h, each: 2s, tests: tcp}"),
                        "--lab",
                        NetRun.file(
                                "{rtt-ms: 10, a-to-b: {mbps: 10}, b-to-a: {mbps: 10}, busy: {hours: [12], share: 0.3}}")));
        String plan = NetRun.file("{rounds: 1, each: 2s}");
        RUNS.put("open", NetRun.start("campaign", "--plan", plan, "--lab", NetRun.file(link.formatted("ipsec"))));
        RUNS.get("open").join();
        RUNS.put(
                "capped",
                NetRun.start(
                        "campaign", "--plan", plan, "--path", "esp", "--lab", NetRun.file(link.formatted("ipsec"))));
        RUNS.put("firewall", NetRun.start("firewall", "--quick", "--lab", "clean", "--max-rate", "20"));
        RUNS.put(
                "probe",
                NetRun.start("probe", "--quick", "--lab", NetRun.file("{rtt-ms: 40, a-to-b: {loss-percent: 5}}")));
        RUNS.values().forEach(CompletableFuture::join);
    }

    @Test
    void noFaultIsFoundInACleanLink() {
        assertThat(run("clean").pathDiagnoses()).isEmpty();
        assertThat(run("open").pathDiagnoses()).isEmpty();
        assertThat(run("clean").figure("streamMbps")).isPositive();
    }

    @Test
    void eachFaultIsNamed() throws IOException {
        assertThat(run("udp").pathDiagnoses())
                .containsExactlyInAnyOrder("policer", "class-cap", "punishing-limiter", "asymmetry");
        assertThat(run("ipv6").pathDiagnoses()).contains("ipv6-slower");
        assertThat(run("day").json().get("diagnoses").toString()).contains("busy-hours", "12 to 13 h");
        assertThat(NetRun.inThisJvm(
                                "compare",
                                run("open").out().toString(),
                                run("capped").out().toString())
                        .pathDiagnoses())
                .containsExactly("class-cap");
    }

    @Test
    void theProbeSeesTheLossAndTheRoute() {
        assertThat(run("probe").figure("rttMs")).isGreaterThanOrEqualTo(39);
        assertThat(run("probe").figure("lossPercent")).isBetween(1.0, 12.0);
        assertThat(run("probe").json().get("tables").toString()).contains("2001:db8:a::1");
    }

    @Test
    void theFirewallTestFindsTheLinksLimitAndBothFatesOfARepeatedOption() {
        assertThat(run("firewall").figure("ipv6Mbps")).isBetween(1.0, 12.0);
        assertThat(run("firewall").json().get("tables").toString())
                .contains("[\"hop-by-hop\",\"passes\",\"dropped\"]", "[\"destination\",\"passes\",\"passes\"]");
    }

    @Test
    void theReportsDrawWithoutANetwork() throws IOException {
        try (Chromium chromium = new Chromium()) {
            for (String name : List.of("day", "udp", "probe", "firewall")) {
                com.microsoft.playwright.Page page = chromium.newContext(
                                options -> options.setOffline(true).setViewportSize(1000, 700))
                        .newPage();
                List<String> errors = new ArrayList<>();
                page.onPageError(errors::add);
                page.navigate(run(name).out().resolve("report.html").toUri().toString());
                Chromium.photograph(page, "net-" + name);
                assertThat(page.locator(".chart svg").count())
                        .isPositive()
                        .isEqualTo(run(name).json().get("charts").size());
                assertThat(errors).isEmpty();
            }
        }
    }

    @Test
    void aCitizenWithNoIpv4SignsInOnEachPath() throws IOException {
        Prerequisites.tool("apache2");
        NetRun login = NetRun.start("login", "--quick", "--lab", "clean").join();

        assertThat(Stream.of("native", "openvpn", "esp", "ssh")).allMatch(path -> login.figure(path + "LoginMs") > 100);
    }

    @Test
    void idpCheckNamesAnIdpWithNoAaaaRecord() throws IOException {
        ProcessBuilder command = NetRun.command("exec", "--lab", "bare", "--");
        command.command()
                .addAll(Cli.process(
                                Run.scratch(),
                                "idp",
                                "check",
                                "--json",
                                NetRun.file(new HandmadeIdp("old")
                                        .metadata()
                                        .replace("http://127.0.0.1:9", "https://ipv4-only.lab.test")))
                        .command());

        assertThat(Run.of(command).json().get("findings").toString())
                .contains("ipv6-missing", "ipv4-only.lab.test has no IPv6 address");
    }

    @Test
    void aKilledCommandLeavesNothingBehind() throws IOException {
        String before = Run.of(Prerequisites.tool("ip"), "-brief", "address").out();
        Process lab = NetRun.command(
                        "exec", "--lab", "clean", "--path", "openvpn", "--", "sh", "-c", "echo in; sleep 300")
                .start();
        assertThat(lab.inputReader().readLine()).isEqualTo("in");
        List<ProcessHandle> processes = lab.descendants().toList();
        assertThat(Run.of(Prerequisites.tool("ip"), "-brief", "address").out()).isEqualTo(before);

        lab.destroyForcibly();

        assertThat(processes).hasSizeGreaterThan(5);
        Await.until(
                "every process of the lab ends",
                () -> processes.stream()
                        .allMatch(process -> process.info().command().isEmpty()));
    }

    private static NetRun run(String name) {
        return RUNS.get(name).join();
    }
}
