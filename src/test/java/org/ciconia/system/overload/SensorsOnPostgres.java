package org.ciconia.system.overload;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ciconia.command.ServerProgram;
import org.ciconia.common.Programs;
import org.ciconia.devkit.demo.Postgres;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.system.support.Demo;
import org.ciconia.testkit.Await;
import org.ciconia.testkit.Run;
import tools.jackson.databind.json.JsonMapper;

/** The sensors server, in a schema of its own on a PostgreSQL that a test already runs. */
final class SensorsOnPostgres implements AutoCloseable {
    private final HttpClient http = HttpClient.newHttpClient();
    private final Path folder = Files.createTempDirectory(Run.scratch(), "sensors");
    private final int port = Demo.freeBlock();
    private final Process server;

    SensorsOnPostgres(Postgres postgres) throws IOException {
        List<String> settings = new ArrayList<>(List.of("--sensors.addresses=127.0.0.1", "--sensors.port=" + port));
        postgres.settings("sensors").forEach((name, value) -> settings.add("--" + name + "=" + value));
        server = Programs.start(
                ServerProgram.of("sensors", Run.HOME.resolve("target"))
                        .command(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), settings),
                folder,
                folder.resolve("log"));
    }

    void assertStoresAndAnswers() {
        Await.until(
                "the sensors server is up",
                () -> send("/health", "none", null)
                        .handle((answer, refused) -> answer != null && answer.statusCode() == 200)
                        .join());
        // Athens put its clocks back on that day, so it has 25 hours. The last summary is the first of the next day.
        call("/devices/1/report", add("1", "station"), """
                {"commands":[], "status":{"portOpen":true,"mode":"logger","lines":3,"noise":0,"waiting":0,"setAside":0}, "summaries":[
                {"start":"2025-10-25T21:00:00Z","meanWind":1,"peakWind":4,"peakDirection":359},
                {"start":"2025-10-26T10:00:00Z","meanWind":2},
                {"start":"2025-10-26T21:45:00Z","meanWind":6,"peakWind":9,"peakDirection":1},
                {"start":"2025-10-26T22:00:00Z","meanWind":0}]}""");
        call("/devices/2/readings", add("2", "mote"), """
                [{"n":"temperature","v":20,"t":1761426000},{"n":"temperature","v":21,"t":1761426060}]""");

        assertThat(read("/ultimeter/data/mac/1/interval/year/date/2025"))
                .isEqualTo("{\"data\":[{\"26-10-2025\":3.0},{\"27-10-2025\":0.0}]}");
        assertThat(read("/ultimeter/data/mac/1/interval/month/date/10-2025/type/hwd"))
                .isEqualTo("{\"data\":[{\"26-10-2025\":1}]}");
        assertThat(read("/data/receiver/mac/2/interval/day/date/26-10-2025"))
                .contains("[{\"26-10-2025 00:00\":{\"tem\":20.5,\"hum\":null,\"lum\":null}}]");
        assertThat(read("/")).contains("21.0\u00a0°C");
    }

    private String add(String mac, String kind) {
        String added = call("/admin/devices", token("admin"), "{\"mac\":\"" + mac + "\",\"kind\":\"" + kind + "\"}");
        return JsonMapper.shared().readTree(added).path("key").asString();
    }

    private String read(String path) {
        return call(path, token("read"), null);
    }

    private String token(String name) {
        return SecretFiles.read(folder.resolve(name + ".token"));
    }

    private String call(String path, String token, String body) {
        HttpResponse<String> answer = send(path, token, body).join();
        assertThat(answer.statusCode()).as(answer.body()).isBetween(200, 204);
        return answer.body();
    }

    private CompletableFuture<HttpResponse<String>> send(String path, String token, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Authorization", "Bearer " + token);
        if (body != null) {
            request.header("Content-Type", body.startsWith("[") ? "application/senml+json" : "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(body));
        }
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}
