package org.ciconia.sensors.coap;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ciconia.sensors.DeviceServer;
import org.ciconia.sensors.ingest.Motes;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.eclipse.californium.core.coap.CoAP.ResponseCode;
import org.eclipse.californium.core.coap.Request;
import org.eclipse.californium.core.network.CoapEndpoint;
import org.eclipse.californium.elements.config.Configuration;
import org.eclipse.californium.scandium.DTLSConnector;
import org.eclipse.californium.scandium.config.DtlsConfig;
import org.eclipse.californium.scandium.config.DtlsConnectorConfig;
import org.eclipse.californium.scandium.dtls.pskstore.AdvancedSinglePskStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CoapTest {
    private static final String PACK = "[{\"n\":\"temperature\",\"u\":\"Cel\",\"v\":21.5}]";

    private final DeviceServer server = DeviceServer.get();
    private final DeviceServer.Added mote = server.add("mote");

    @ParameterizedTest
    @ValueSource(strings = {"coap-client-openssl", "coap-client-gnutls"})
    void debiansClientDiscoversRegistersAndPushes(String client) {
        assertThat(debian(client, "/.well-known/core")).contains("</rd>", "core.rd", "</readings>");
        assertThat(debian(client, "/.well-known/core?rt=core.rd"))
                .contains("</rd>")
                .doesNotContain("</readings>");

        debian(
                client,
                "/rd?ep=" + mote.mac(),
                "-m",
                "post",
                "-t",
                "40",
                "-e",
                "</s/1>;rt=\"humidity\",</s/light>,</battery>");
        assertThat(server.entry(mote).path("sensors")).map(JsonNode::asString).containsExactly("humidity", "light");
        assertThat(debian(client, "/rd")).contains("</humidity>");

        assertThat(debian(client, "/readings", "-m", "post", "-t", "110", "-e", PACK))
                .isBlank();
        assertThat(server.rows("mote_readings", mote))
                .singleElement()
                .satisfies(row ->
                        assertThat(row).containsEntry("temperature", 21.5).containsEntry("humidity", null));
    }

    @Test
    void debiansClientSendsALargePackInBlocksAndIsToldOfAMistake() {
        String pack = IntStream.range(0, 100)
                .mapToObj(i -> "{\"n\":\"light\",\"v\":5,\"t\":-" + 60 * i + "}")
                .collect(Collectors.joining(",", "[", "]"));

        debian("coap-client-openssl", "/readings", "-m", "post", "-t", "110", "-b", "256", "-e", pack);

        assertThat(server.rows("mote_readings", mote)).hasSize(100);
        assertThat(debian(
                        "coap-client-openssl", "/readings", "-m", "post", "-t", "110", "-e", PACK.replace("Cel", "lx")))
                .contains("4.00", "Record 1: the unit of temperature must be Cel");
    }

    @Test
    void aRevokedKeyFailsOnAnOpenSessionAndOnAResumedOneEvenAfterTheMoteIsAddedAgain() throws Exception {
        try (Session session = new Session(mote.mac(), mote.key())) {
            assertThat(session.push(PACK)).isEqualTo(ResponseCode.CHANGED);
            Object first = session.id();
            session.connector.forceResumeAllSessions();
            assertThat(session.push(PACK)).isEqualTo(ResponseCode.CHANGED);

            server.revoke(mote);
            assertThat(session.push(PACK)).isEqualTo(ResponseCode.UNAUTHORIZED);
            DeviceServer.Added again = server.add("mote", mote.mac());
            session.connector.forceResumeAllSessions();
            assertThat(session.push(PACK)).isEqualTo(ResponseCode.UNAUTHORIZED);
            assertThat(session.send("/.well-known/core", Request.newGet())).isEqualTo(ResponseCode.UNAUTHORIZED);
            assertThat(session.id()).isEqualTo(first);

            try (Session fresh = new Session(again.mac().toUpperCase(Locale.ROOT), again.key())) {
                assertThat(fresh.push(PACK)).isEqualTo(ResponseCode.CHANGED);
            }
        }
    }

    @Test
    void strangersAndPlainCoapGetNoAnswer() throws Exception {
        DeviceServer.Added station = server.add("station");
        String plain = Prerequisites.tool("coap-client-notls");
        Process unencrypted =
                new ProcessBuilder(plain, "-B", "1", url("/.well-known/core").replace("coaps", "coap")).start();
        try (Session unknown = new Session("abcdef", mote.key());
                Session wrongKey = new Session(mote.mac(), station.key());
                Session noMote = new Session(station.mac(), station.key())) {
            List<Request> sent = Stream.of(unknown, wrongKey, noMote)
                    .map(session -> session.begin("/readings", post(PACK, 110)))
                    .toList();

            assertThat(new String(unencrypted.getInputStream().readAllBytes(), UTF_8))
                    .doesNotContain("readings");
            assertThat(sent)
                    .allSatisfy(
                            request -> assertThat(request.waitForResponse(100)).isNull());
        }
        assertThat(server.rows("mote_readings", mote)).isEmpty();
    }

    @Test
    void eachMistakeHasItsCode() throws Exception {
        DeviceServer.Added other = server.add("mote");
        try (Session session = new Session(mote.mac(), mote.key())) {
            assertThat(session.push(PACK.replace("temperature", "urn:dev:mac:" + other.mac() + ":temperature")))
                    .isEqualTo(ResponseCode.FORBIDDEN);
            assertThat(session.send("/rd?ep=" + other.mac(), post("</light>", 40)))
                    .isEqualTo(ResponseCode.FORBIDDEN);
            assertThat(session.send("/rd", post("light", 40))).isEqualTo(ResponseCode.BAD_REQUEST);
            assertThat(session.send("/readings", post(PACK, 0))).isEqualTo(ResponseCode.UNSUPPORTED_CONTENT_FORMAT);
            assertThat(session.push(PACK + " ".repeat(Motes.MOST_BYTES)))
                    .isEqualTo(ResponseCode.REQUEST_ENTITY_TOO_LARGE);
            assertThat(session.push("[")).isEqualTo(ResponseCode.BAD_REQUEST);
        }
        assertThat(server.rows("mote_readings", mote)).isEmpty();
        assertThat(server.rows("mote_readings", other)).isEmpty();
        assertThat(new File(".").list()).noneMatch(name -> name.startsWith("Californium"));
    }

    private String url(String path) {
        return "coaps://[::1]:" + server.coap().getPort() + path;
    }

    private String debian(String client, String path, String... options) {
        List<String> command =
                new ArrayList<>(List.of(Prerequisites.tool(client), "-B", "20", "-u", mote.mac(), "-k", mote.key()));
        command.addAll(List.of(options));
        command.add(url(path));
        Run run = Run.of(new ProcessBuilder(command)).succeeded();
        return run.out() + run.err();
    }

    private static Request post(String body, int format) {
        Request request = Request.newPost().setPayload(body);
        request.getOptions().setContentFormat(format);
        return request;
    }

    /** A DTLS session that stays open between requests, which Debian's client cannot do. */
    private final class Session implements AutoCloseable {
        final DTLSConnector connector;
        private final CoapEndpoint endpoint;

        Session(String identity, String key) throws IOException {
            Configuration configuration =
                    new Configuration().set(DtlsConfig.DTLS_ROLE, DtlsConfig.DtlsRole.CLIENT_ONLY);
            connector = new DTLSConnector(DtlsConnectorConfig.builder(configuration)
                    .setAddress(new InetSocketAddress("::1", 0))
                    .setAdvancedPskStore(new AdvancedSinglePskStore(identity, key.getBytes(US_ASCII)))
                    .build());
            endpoint = new CoapEndpoint.Builder()
                    .setConfiguration(configuration)
                    .setConnector(connector)
                    .build();
            endpoint.start();
        }

        Object id() {
            return connector.getSessionByAddress(server.coap()).getSessionIdentifier();
        }

        ResponseCode push(String pack) throws InterruptedException {
            return send("/readings", post(pack, 110));
        }

        ResponseCode send(String path, Request request) throws InterruptedException {
            return begin(path, request).waitForResponse(30_000).getCode();
        }

        Request begin(String path, Request request) {
            return request.setURI(url(path)).send(endpoint);
        }

        @Override
        public void close() {
            endpoint.destroy();
        }
    }
}
