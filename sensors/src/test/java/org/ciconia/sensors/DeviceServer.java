package org.ciconia.sensors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.sensors.coap.CoapListener;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One server on free ports of ::1, shared by the tests of the devices' side. Each test adds devices of its own. */
public final class DeviceServer {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final AtomicLong MACS = new AtomicLong(0x124b0000a000L);
    private static @Nullable DeviceServer shared;

    private final Path folder;
    private final ConfigurableApplicationContext context;

    public record Added(String mac, String key) {}

    public record Answer(int status, String body) {
        public JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }
    }

    private DeviceServer() throws IOException {
        folder = Files.createTempDirectory(Run.scratch(), "devices");
        context = SpringApplication.run(
                SensorsApplication.class,
                "--sensors.addresses=::1",
                "--sensors.port=0",
                "--sensors.database=" + folder.resolve("sensors.db"),
                "--sensors.read-token=" + folder.resolve("read.token"),
                "--logging.level.root=warn");
    }

    public static synchronized DeviceServer get() {
        Prerequisites.ipv6();
        try {
            if (shared == null) {
                shared = new DeviceServer();
            }
            return shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String url() {
        return "http://[::1]:" + context.getEnvironment().getProperty("local.server.port");
    }

    public InetSocketAddress coap() {
        return context.getBean(CoapListener.class).sockets().get(0);
    }

    public String readToken() {
        SecretFiles.createIfAbsent(folder.resolve("read.token"));
        return SecretFiles.read(folder.resolve("read.token"));
    }

    public Added add(String kind) {
        return add(kind, "00" + Long.toHexString(MACS.incrementAndGet()));
    }

    public Added add(String kind, String mac) {
        Answer added = admin("POST", "", "{\"mac\":\"" + mac + "\",\"kind\":\"" + kind + "\"}");
        assertThat(added.status()).as(added.body()).isEqualTo(201);
        return new Added(
                added.json().path("mac").asString(), added.json().path("key").asString());
    }

    public void revoke(Added device) {
        assertThat(admin("DELETE", "/" + device.mac() + "/key?confirm=true", "").status())
                .isEqualTo(200);
    }

    /** The device as the operator sees it. */
    public JsonNode entry(Added device) {
        return admin("GET", "", "")
                .json()
                .valueStream()
                .filter(entry -> entry.path("mac").asString().equals(device.mac()))
                .findFirst()
                .orElseThrow();
    }

    public Answer admin(String method, String path, String body) {
        return send(
                method,
                "/admin/devices" + path,
                SecretFiles.read(folder.resolve("admin.token")),
                "application/json",
                body);
    }

    public Answer send(String method, String path, String token, String type, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url() + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .headers("Authorization", "Bearer " + token, "Content-Type", type);
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body());
    }

    public Path file(String name) {
        return folder.resolve(name);
    }

    public void execute(String sql) {
        context.getBean(JdbcClient.class).sql(sql).update();
    }

    public List<Map<String, Object>> rows(String table, Added device) {
        return JdbcClient.create(context.getBean(DataSource.class))
                .sql("SELECT * FROM " + table + " WHERE mac = ? ORDER BY time")
                .param(device.mac())
                .query()
                .listOfRows();
    }
}
