package org.ciconia.sensors.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import org.ciconia.identity.crypto.SecretFiles;
import org.ciconia.sensors.DeviceServer;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DeviceRoutesTest {
    private static final String SENML = "application/senml+json";
    private static final String PACK = "[{\"n\":\"temperature\",\"v\":21.5,\"t\":1700000000}]";
    private static final String STATUS =
            "\"status\":{\"portOpen\":true,\"mode\":\"logger\",\"lines\":1,\"noise\":0,\"waiting\":0,\"setAside\":0}";

    private final DeviceServer server = DeviceServer.get();
    private final DeviceServer.Added mote = server.add("mote");

    @Test
    void valuesOfOneMomentInSeparateMessagesAreAllKeptAndTheFirstOfEachStays() {
        assertThat(push(mote.mac(), mote.key(), PACK)).isEqualTo(200);
        assertThat(push(
                        mote.mac().toUpperCase(Locale.ROOT).replaceAll("(..)(?=.)", "$1:"),
                        mote.key(),
                        PACK.replace("temperature", "humidity")))
                .isEqualTo(200);
        assertThat(push(mote.mac(), mote.key(), PACK.replace("21.5", "30"))).isEqualTo(200);

        assertThat(server.rows("mote_readings", mote))
                .singleElement()
                .satisfies(row -> assertThat(row)
                        .containsEntry("temperature", 21.5)
                        .containsEntry("humidity", 21.5)
                        .containsEntry("light", null));
        assertThat(server.entry(mote).path("sensors"))
                .map(JsonNode::asString)
                .containsExactly("humidity", "temperature");
    }

    @Test
    void aMoteRegistersOverHttp() {
        DeviceServer.Answer answer = server.send(
                "POST", "/devices/" + mote.mac() + "/sensors", mote.key(), "application/link-format", "</lum>");

        assertThat(answer).isEqualTo(new DeviceServer.Answer(200, "</light>;rt=\"light\""));
    }

    @Test
    void onlyItsOwnUnrevokedKeyWritesAsADevice() {
        DeviceServer.Added station = server.add("station");

        assertThat(push(mote.mac(), server.add("mote").key(), PACK)).isEqualTo(401);
        assertThat(push(mote.mac(), server.readToken(), PACK)).isEqualTo(401);
        assertThat(push("abcdef", mote.key(), PACK)).isEqualTo(401);
        assertThat(push(station.mac(), station.key(), PACK)).isEqualTo(403);
        server.revoke(mote);
        assertThat(push(mote.mac(), mote.key(), PACK)).isEqualTo(401);
        assertThat(push(mote.mac(), "", PACK)).isEqualTo(401);
        assertThat(server.rows("mote_readings", mote)).isEmpty();
    }

    @Test
    void aBodyMustHaveTheRightTypeAndSize() {
        assertThat(push(mote.mac(), mote.key(), PACK + " ".repeat(Motes.MOST_BYTES)))
                .isEqualTo(413);
        assertThat(server.send("POST", "/devices/" + mote.mac() + "/readings", mote.key(), "text/plain", PACK)
                        .status())
                .isEqualTo(415);
    }

    @Test
    void eachSummaryOfAReportHasItsOwnVerdict() {
        DeviceServer.Added station = server.add("station");
        String summaries = """
                {"start":"2024-01-01T00:07:00Z"}, {"start":"2999-01-01T00:00:00Z"}, null, {"start":"2024-01-01T00:15:00Z","meanWind":-1},
                {"start":"2024-01-01T00:15:00Z","meanWind":"fast"}, {"start":"2024-01-01T00:30:00Z","meanWind":2}""";

        JsonNode verdicts = report(station, "{\"summaries\":[" + summaries + "],\"commands\":[]," + STATUS + "}")
                .json()
                .path("summaries");

        assertThat(verdicts)
                .map(verdict -> verdict.path("stored").asBoolean())
                .containsExactly(false, false, false, false, false, true);
        assertThat(verdicts.at("/4/reason").asString()).contains("meanWind");
        assertThat(server.rows("station_summaries", station)).hasSize(1);
        assertThat(report(station, "{}").body()).contains("needs summaries");
    }

    @Test
    void theOperatorsRoutesTakeOnlyTheAdminToken() {
        for (String route :
                List.of("GET ", "POST ", "DELETE /1/key?confirm=true", "POST /1/commands", "GET /1/commands")) {
            for (String token : List.of("", mote.key(), server.readToken())) {
                String[] parts = route.split(" ", -1);
                assertThat(server.send(parts[0], "/admin/devices" + parts[1], token, "application/json", "{}")
                                .status())
                        .as(route)
                        .isEqualTo(401);
            }
        }
        assertThat(server.admin("GET", "", "").body()).contains(mote.mac()).doesNotContain(mote.key());
    }

    @Test
    void aKeyIsNeitherReplacedNorRevokedByAccident() {
        String again = "{\"mac\":\"" + mote.mac().toUpperCase(Locale.ROOT) + "\",\"kind\":\"mote\",\"name\":\"Other\"}";

        assertThat(server.admin("POST", "", again).status()).isEqualTo(409);
        assertThat(server.admin("DELETE", "/" + mote.mac() + "/key", "").body()).contains("confirmation-needed");
        assertThat(server.entry(mote).path("name").asString()).isEqualTo(mote.mac());
        assertThat(push(mote.mac(), mote.key(), PACK)).isEqualTo(200);
        assertThat(server.admin("POST", "", "{\"mac\":\"xyz\",\"kind\":\"mote\"}")
                        .body())
                .contains("hexadecimal");
        assertThat(server.admin("DELETE", "/abcdef/key", "").status()).isEqualTo(404);
    }

    @Test
    void onlyConfirmedCommandsAreQueuedAndOnlyForAStation() {
        String commands = "/" + server.add("station").mac() + "/commands";

        assertThat(server.admin("POST", commands, "{\"command\":\">X\"}").body())
                .contains("takes only");
        assertThat(server.admin("POST", "/" + mote.mac() + "/commands", "{\"command\":\"set-clock\"}")
                        .body())
                .contains("no station");
        assertThat(server.admin("GET", commands, "").json()).isEmpty();
    }

    @Test
    void notEvenTheRightTokenOpensTheseRoutesThroughThePortal() {
        String admin = SecretFiles.read(server.file("admin.token"));
        String readings = "/devices/" + mote.mac() + "/readings";

        assertThat(List.of(
                        server.send("GET", "/admin/devices", admin, SENML, "", "Ciconia-Identity", "any"),
                        server.send("POST", readings, mote.key(), SENML, PACK, "Ciconia-Identity", "any")))
                .extracting(DeviceServer.Answer::status)
                .containsExactly(403, 403);
        assertThat(server.rows("mote_readings", mote)).isEmpty();
    }

    @Test
    void aPackWhoseLastStepFailsLeavesNothing() {
        server.execute("CREATE TRIGGER fault BEFORE INSERT ON mote_sensors WHEN NEW.mac = '" + mote.mac()
                + "' BEGIN SELECT RAISE(ABORT, 'a fault for the test'); END");

        assertThat(push(mote.mac(), mote.key(), PACK)).isGreaterThanOrEqualTo(500);
        assertThat(server.rows("mote_readings", mote)).isEmpty();
    }

    @Test
    void aSummaryMayComeAgainButNotWithOtherValues() {
        DeviceServer.Added station = server.add("station");
        String body =
                "{\"summaries\":[{\"start\":\"2024-01-01T00:30:00Z\",\"meanWind\":%s}],\"commands\":[]," + STATUS + "}";

        assertThat(List.of("2.1", "2.1", "2.2", "null"))
                .map(wind -> report(station, body.replace("%s", wind))
                        .json()
                        .at("/summaries/0/stored")
                        .asBoolean())
                .containsExactly(true, true, false, false);
    }

    @Test
    void theServerNotesWhereItListens() throws IOException {
        assertThat(server.file("admin.address"))
                .hasContent(server.url() + " " + ProcessHandle.current().pid());
        assertThat(AddressNote.host(List.of(InetAddress.getByName("2001:db8::1"), InetAddress.getByName("0.0.0.0"))))
                .isEqualTo("127.0.0.1");
    }

    private DeviceServer.Answer report(DeviceServer.Added station, String body) {
        return server.send("POST", "/devices/" + station.mac() + "/report", station.key(), "application/json", body);
    }

    private int push(String mac, String key, String pack) {
        return server.send("POST", "/devices/" + mac + "/readings", key, SENML, pack)
                .status();
    }
}
