package org.ciconia.cli.sensors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.ciconia.cli.CommandRun;
import org.ciconia.common.Programs;
import org.ciconia.identity.crypto.SecretFiles;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands against a stand-in for the server, which has noted its address in the data folder. */
class DeviceCommandTest {
    private static final String TOKEN = "t".repeat(32);
    private static final String DEVICE = """
            {"mac":"aa01","kind":"station","name":"Roof\\u001b[2J","state":"active","sensors":[],"key":"secret",
             "agent":{"portOpen":true,"mode":"logger","lines":9,"noise":4,"waiting":0,"setAside":1,
             "trouble":"It is silent."}}""";

    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private HttpServer server;

    @TempDir
    Path data;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress("localhost", 0), 0);
        server.createContext("/", exchange -> {
            String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            requests.add(request + " "
                    + exchange.getRequestHeaders().getFirst("Authorization").equals("Bearer " + TOKEN));
            boolean unconfirmed = request.endsWith("/key");
            String answer = request.startsWith("GET") ? "[" + DEVICE + "]" : DEVICE;
            byte[] body = (unconfirmed
                            ? "{\"error\":\"confirmation-needed\",\"message\":\"It will be refused.\"}"
                            : answer)
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(unconfirmed ? 409 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        SecretFiles.write(data.resolve("sensors/admin.token"), TOKEN);
        Files.writeString(data.resolve("sensors/settings.yml"), "sensors.port: none");
        note(ProcessHandle.current().pid());
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void addPrintsOnlyTheKeySoThatItCanGoIntoAFile() {
        assertThat(device("add", "AA:01", "--kind", "station").out().strip()).isEqualTo("secret");
        assertThat(requests).containsExactly("POST /admin/devices true");
    }

    @Test
    void listShowsTheNoiseAndCannotSteerTheTerminal() {
        assertThat(device("list").out())
                .contains("skipped as noise: 4", "set aside: 1", "trouble: It is silent.")
                .doesNotContain("\u001b");
    }

    @Test
    void revokingNeedsAYes() {
        CommandRun asked = device("revoke", "AA:01");
        assertThat(asked.exit()).isEqualTo(1);
        assertThat(asked.err()).contains("It will be refused.", "--yes");
        assertThat(requests).containsExactly("DELETE /admin/devices/AA01/key true");

        assertThat(device("revoke", "AA:01", "--yes").exit()).isZero();
        assertThat(requests).contains("DELETE /admin/devices/AA01/key?confirm=true true");
    }

    @Test
    void aMacCannotBeAPath() {
        assertThat(device("revoke", "1/commands", "--yes").exit()).isEqualTo(2);
        assertThat(requests).isEmpty();
    }

    @Test
    void theTokenDoesNotGoWhereADeadServerListened() throws IOException {
        note(Integer.MAX_VALUE);

        assertThat(device("list").err()).contains("no running sensors server");
        assertThat(requests).isEmpty();
    }

    private void note(long pid) throws IOException {
        Files.writeString(
                data.resolve("sensors/admin.address"),
                "http://localhost:" + server.getAddress().getPort() + " " + pid + "\n");
    }

    private CommandRun device(String... words) {
        return CommandRun.run(Programs.command("--data", data, "sensors", "device", List.of(words)));
    }
}
