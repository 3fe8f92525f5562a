package org.ciconia.system.webtier;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ciconia.command.Waiting;
import org.ciconia.devkit.browser.Arrival;
import org.ciconia.devkit.browser.Visit;
import org.ciconia.devkit.demo.Server;
import org.ciconia.system.support.Demo;
import org.ciconia.system.support.Journey;
import org.ciconia.testkit.Message;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The demo behind a real Apache. */
@Order(11)
class ApacheIT {
    private static Demo demo;
    private static String curl;

    @BeforeAll
    static void start() {
        Prerequisites.tool("apache2");
        Prerequisites.ipv6();
        curl = Prerequisites.tool("curl");
        demo = new Demo();
        ProcessBuilder up = demo.upCommand("--detach", "--with", "apache", "--path-prefix", "/eid");
        // Far below Apache's own limit, so that the servers close idle connections first.
        up.environment().put("SERVER_TOMCAT_KEEPALIVETIMEOUT", "1s");
        Run.of(up).succeeded();
    }

    @AfterAll
    static void downLeavesNoApacheProcess() {
        if (demo != null) {
            List<ProcessHandle> workers = process("apache").descendants().toList();
            demo.close();
            assertThat(workers)
                    .isNotEmpty()
                    .allMatch(worker -> worker.info().command().isEmpty());
        }
    }

    @ParameterizedTest
    @CsvSource({"--ipv6, IPv6", "--ipv4, IPv4"})
    void thePortalSeesTheCitizensFamily(String flag, String family) {
        assertThat(demo.ciconia("login", flag, "--json")
                        .succeeded()
                        .json()
                        .get("ipVersion")
                        .asString())
                .isEqualTo(family);
    }

    @Test
    void speaksHttp2AndRunsUnprivileged() {
        assertThat(curl("%{http_version} %{http_code} %header{server}", demo.url(Server.NODE_DE) + "/metadata/sp"))
                .isEqualTo("2 200 Apache");
        assertThat(curl("%{http_version} %{http_code}", demo.url(Server.PORTAL)))
                .isEqualTo("1.1 200");
        assertThat(curl("%{http_code}", origin(Server.PORTAL) + "/web-tier/index.html"))
                .isEqualTo("200");
        assertThat(process("apache").info().user()).isPresent().isNotEqualTo(Optional.of("root"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/health", "/eid/health", "/metrics", "/server-status", "/web-tier/%2e%2e/%2e%2e/httpd.conf"})
    void hasNoAdminRoute(String path) {
        assertThat(curl("%{http_code}", origin(Server.NODE_DE) + path)).isIn("400", "404");
    }

    /** Every server is under a path prefix here, but the probe's path has none. */
    @Test
    void onlyApacheAsksWhetherAServerIsReady() {
        assertThat(curl("%{http_code}", demo.layout().backEndUrl(Server.NODE_DE) + "/web-tier/ready"))
                .isEqualTo("200");
        assertThat(curl("%{http_code}", origin(Server.NODE_DE) + "/web-tier/ready"))
                .isEqualTo("404");
    }

    @Test
    void metricsNeedTheToken() throws IOException {
        String url = demo.layout().adminUrl(Server.NODE_DE) + "/metrics";
        String token = Files.readString(demo.data().adminToken()).strip();

        assertThat(curl("%{http_code}", "-H", "Authorization: Bearer " + token + "x", url))
                .isEqualTo("401");
        assertThat(Run.of(curl, "-sg", "-H", "Authorization: Bearer " + token, url)
                        .out())
                .contains("process_cpu_time_ns_total");
    }

    @Test
    void refusesALargeBodyItself(@TempDir Path folder) throws IOException {
        String body = "@" + Files.writeString(folder.resolve("body"), "a".repeat(700_000));
        String url = demo.url(Server.NODE_DE) + "/saml/sso";
        // Only the servers' answers have a Referrer-Policy.
        String answer = "%{http_code}%header{referrer-policy}";

        assertThat(curl(answer, "--http1.1", "--data-binary", body, url)).isEqualTo("413");
        // Apache resets the stream right after its answer, and curl may then drop that answer.
        assertThat(curl(answer, "--http2", "--data-binary", body, url)).isIn("413", "000");
        assertThat(curl(answer, "--http2", "--data-binary", "a", url)).isEqualTo("400strict-origin");
    }

    @Test
    void dropsAClientThatStalls() throws IOException {
        try (Socket stalled = new Socket("::1", demo.basePort())) {
            // The start of a TLS record. Until a first byte, the kernel holds the connection back from Apache.
            stalled.getOutputStream().write(new byte[] {0x16, 3, 1, 1, 0});
            stalled.setSoTimeout(25_000);
            assertThat(stalled.getInputStream().readAllBytes()).hasSizeLessThan(10);
        }
    }

    @ParameterizedTest
    @CsvSource({"through Apache, 127.0.0.1", "straight to the server, 0:0:0:0:0:0:0:1"})
    void aClaimedAddressIsNotBelieved(String way, String recorded) {
        try (Journey journey = new Journey(demo, "ES", "lucia", "/services/address")) {
            Visit consent = journey.before(Server.NODE_ES, "/consent/values");
            List<String> command = new ArrayList<>(List.of(
                    curl,
                    "-sg",
                    "--cacert",
                    demo.data().tlsCertificate().toString(),
                    "-H",
                    "X-Forwarded-For: 192.0.2.1",
                    "-H",
                    "Ciconia-Web-Tier: a guess",
                    "-H",
                    "Cookie: "
                            + journey.browser().cookies().getCookies().stream()
                                    .map(c -> c.getName() + "=" + c.getValue())
                                    .collect(Collectors.joining("; "))));
            consent.form().forEach(field -> command.addAll(List.of("-d", field.getKey() + "=" + field.getValue())));
            command.add((way.contains("Apache")
                            ? "https://127.0.0.1:" + consent.url().getPort()
                            : demo.layout().backEndUrl(Server.NODE_ES))
                    + "/consent/values");
            String answer = Jsoup.parse(
                            Run.of(new ProcessBuilder(command)).succeeded().out())
                    .select("[name=SAMLResponse]")
                    .val();

            assertThat(Message.parse(Base64.getDecoder().decode(answer))
                            .find("SubjectLocality")
                            .getAttribute("Address"))
                    .isEqualTo(recorded);
        }
    }

    @Test
    void loginsPassAfterTheServersClosedIdleConnections() throws InterruptedException {
        try (Journey journey = new Journey(demo, "ES", "lucia", "/services/address")) {
            journey.before(Server.IDP_MOCK, "/login");
            // Longer than the keep-alive and Tomcat's once-a-second look for idle connections.
            Thread.sleep(3000);
            assertThat(journey.finish().succeeded()).isTrue();
        }
    }

    @Test
    void aLoginResumesAsSoonAsARestartedServerIsUp() {
        ProcessHandle node = process("node-de");

        try (Journey journey = new Journey(demo, "ES", "lucia", "/services/address")) {
            Visit answer = journey.before(Server.NODE_DE, "/saml/acs");
            node.destroyForcibly();
            assertThat(Waiting.until(() -> hasEnded(node), Duration.ofMinutes(2)))
                    .isTrue();
            Arrival meanwhile = journey.open(answer);
            assertThat(meanwhile.hop().status()).isEqualTo(503);
            assertThat(meanwhile.page().text()).contains("not available just now");

            demo.ciconia("restart", "node-de").succeeded();
            assertThat(journey.finish(answer).succeeded()).isTrue();
        }
    }

    @Test
    void theOperatorsExampleIsValidAndDemandsItsFirewallRule(@TempDir Path folder) throws IOException {
        for (String file : List.of("httpd.conf", "ciconia.conf")) {
            Files.copy(Run.HOME.resolve("infra/apache/" + file), folder.resolve(file));
        }
        Files.createDirectory(folder.resolve("pages"));
        Files.copy(demo.data().root().resolve("tls/server.pem"), folder.resolve("server.pem"));
        Files.writeString(folder.resolve("secret.conf"), "Define WEB_TIER_SECRET secret\n");

        assertThat(Run.of(Prerequisites.tool("apache2"), "-d", folder.toString(), "-f", "httpd.conf", "-t")
                        .err())
                .contains("Start Apache with the script start");
        assertThat(Run.of(
                                Prerequisites.tool("apache2"),
                                "-d",
                                folder.toString(),
                                "-f",
                                "httpd.conf",
                                "-DCLIENTS_ARE_LIMITED",
                                "-t")
                        .succeeded()
                        .err())
                .isEqualTo("Syntax OK\n");
    }

    private static String origin(Server server) {
        return demo.url(server).replace("/eid", "");
    }

    /** A killed server's sockets close one by one, and Apache drops a client whose request meets one that is closing. */
    private static boolean hasEnded(ProcessHandle process) {
        try {
            String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
            return status.contains("State:\tZ") && status.contains("Threads:\t1\n");
        } catch (IOException gone) {
            return !process.isAlive();
        }
    }

    private static ProcessHandle process(String name) {
        return demo.data().requireRunning().processes().stream()
                .filter(process -> process.name().equals(name))
                .flatMap(process -> ProcessHandle.of(process.pid()).stream())
                .findFirst()
                .orElseThrow();
    }

    private static String curl(String format, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                curl,
                "-sg",
                "-o",
                "/dev/null",
                "-w",
                format,
                "--cacert",
                demo.data().tlsCertificate().toString()));
        command.addAll(List.of(arguments));
        return Run.of(new ProcessBuilder(command)).out();
    }
}
