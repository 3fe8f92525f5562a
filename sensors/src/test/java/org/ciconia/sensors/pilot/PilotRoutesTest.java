package org.ciconia.sensors.pilot;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.ciconia.sensors.ReadingServer;
import org.ciconia.sensors.readings.MoteReading;
import org.ciconia.sensors.readings.QuarterHours;
import org.ciconia.sensors.readings.StationSummary;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class PilotRoutesTest {
    private static final ReadingServer SERVER = ReadingServer.get();
    private static final String STATION = "/ultimeter/data/mac/123/interval/";
    private static final String MOTE = "/data/receiver/mac/00:12:4B:01/interval/";

    /** Athens is two hours ahead of UTC in winter. Nothing came at 00:30, and at 00:45 the thermometer was absent. */
    @BeforeAll
    static void store() {
        SERVER.addDevice("123", "station", "Roof", false);
        SERVER.readings()
                .addSummaries(
                        "123",
                        List.of(
                                new StationSummary(at("12-30T21:45"), 9.0, 20.0, 180, 30.0, 31.0, -9.0, 30.0, -12.0),
                                new StationSummary(at("12-30T22:00"), 1.1, 3.0, 359, 2.0, 2.5, 1.5, 1.0, 0.5),
                                new StationSummary(at("12-30T22:15"), 1.2, 5.0, 1, -1.0, 0.0, -2.0, -3.0, -4.0),
                                new StationSummary(at("12-30T22:45"), 0.0, 5.0, 90, null, null, null, null, null),
                                new StationSummary(at("12-31T22:00"), 7.0, 30.0, 270, 9.0, 9.0, 9.0, 9.0, 9.0)));
        SERVER.addDevice("00124b01", "mote", "Office", false);
        SERVER.readings()
                .addReadings(
                        "00124b01",
                        List.of(
                                new MoteReading(at("09-23T21:15"), 20.0, null, 0.0),
                                new MoteReading(at("09-23T21:29"), 21.0, null, null),
                                new MoteReading(at("09-24T09:00"), 25.0, 40.0, 501.0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''         | {"00:00":1.1},{"00:15":1.2},{"00:45":0.0}
            /type/ws   | {"00:00":1.1},{"00:15":1.2},{"00:45":0.0}
            /type/pws  | {"00:00":3.0},{"00:15":5.0},{"00:45":5.0}
            /type/pwd  | {"00:00":359},{"00:15":1},{"00:45":90}
            /type/temp | {"00:00":2.0},{"00:15":-1.0}
            ?type=TEMP | {"00:00":2.0},{"00:15":-1.0}
            /type/wc/  | {"00:00":1.0},{"00:15":-3.0}
            /type/hws  | {"00:00":3.0},{"00:15":5.0},{"00:45":5.0}
            /type/hwd  | {"00:00":359},{"00:15":1},{"00:45":1}
            /type/ht   | {"00:00":2.5},{"00:15":2.5},{"00:45":2.5}
            /type/htemp| {"00:00":2.5},{"00:15":2.5},{"00:45":2.5}
            /type/lt   | {"00:00":1.5},{"00:15":-2.0},{"00:45":-2.0}
            /type/ltemp| {"00:00":1.5},{"00:15":-2.0},{"00:45":-2.0}
            /type/lwc  | {"00:00":0.5},{"00:15":-4.0},{"00:45":-4.0}
            """)
    void aDayOfEachType(String type, String entries) {
        assertThat(SERVER.asProgram(STATION + "day/date/31-12-2014" + type).body())
                .isEqualTo("{\"data\":[" + entries + "]}");
    }

    @ParameterizedTest
    @CsvSource({
        "ws, 9.0, 0.8", "pws, 20.0, 5.0", "pwd, 180, 1", "temp, 30.0, 0.5", "wc, 30.0, -1.0",
        "hws, 20.0, 5.0", "hwd, 180, 1", "ht, 31.0, 2.5", "lt, -9.0, -2.0", "lwc, -12.0, -4.0"
    })
    void aMonthAndAYearHaveOneValueForEachDay(String type, String thirtieth, String last) {
        assertThat(Stream.of("month/date/12-2014", "year/date/1-3-2014"))
                .allSatisfy(span -> assertThat(SERVER.asProgram(STATION + span + "/type/" + type)
                                .body())
                        .isEqualTo("{\"data\":[{\"30-12-2014\":" + thirtieth + "},{\"31-12-2014\":" + last + "}]}"));
    }

    @Test
    void aMotesValuesAreMeansAndAnAbsentOneIsNull() {
        HttpResponse<String> day = SERVER.asProgram(MOTE + "day/date/24/09/2014");

        assertThat(day.body()).isEqualTo("""
                {"success":"true","data":[{"24-09-2014 00:15":{"tem":20.5,"hum":null,"lum":0}},\
                {"24-09-2014 12:00":{"tem":25.0,"hum":40.0,"lum":501}}]}""");
        assertThat(day.headers().firstValue("Sensors-Time-Zone")).contains("Europe/Athens");
        assertThat(Stream.of("month/date/2014-09", "year/date/2014"))
                .allSatisfy(
                        span -> assertThat(SERVER.asProgram(MOTE + span).body()).isEqualTo("""
                        {"success":"true","data":[{"24-09-2014 00:00":{"tem":22.0,"hum":40.0,"lum":251}}]}"""));
        assertThat(SERVER.asProgram(MOTE + "day/date/25-09-2014").body())
                .isEqualTo("{\"success\":\"true\",\"data\":[]}");
    }

    @Test
    void noQuarterHourIsLostOrInventedWhenTheClocksChange() {
        SERVER.addDevice("124", "station", "Clocks", false);
        Stream.of(at("03-29T00:00"), at("10-25T00:00"))
                .map(first -> Stream.iterate(first, time -> time.plus(QuarterHours.LENGTH))
                        .limit(3 * 96)
                        .map(time -> new StationSummary(
                                time,
                                time.equals(at("10-26T21:45")) ? 101.0 : 1.0,
                                null,
                                null,
                                null,
                                null,
                                null,
                                null,
                                null))
                        .toList())
                .forEach(days -> SERVER.readings().addSummaries("124", days));
        String station = "/ultimeter/data/mac/124/interval/";

        assertThat(keys(station + "day/date/30-03-2014")).hasSize(92).containsSequence("02:45", "04:00");
        assertThat(keys(station + "day/date/26-10-2014"))
                .hasSize(100)
                .containsSequence("03:45", "03:00")
                .endsWith("23:45");
        assertThat(keys(station + "day/date/26-10-2014/zone/utc")).hasSize(96).doesNotHaveDuplicates();
        assertThat(SERVER.asProgram(station + "month/date/10-2014").body())
                .contains("{\"26-10-2014\":2.0},{\"27-10-2014\":1.0}");
    }

    @Test
    void anUnknownPathIsNamedInTheSameShape() {
        assertThat(SERVER.asProgram("/nothing").body()).contains("\"error\":\"path-unknown\"", "/nothing");
        assertThat(SERVER.asCitizen("/nothing", "es").body()).contains("<html", "No hay nada en");
    }

    @ParameterizedTest
    @CsvSource({
        "mac/123/interval/week/date/31-12-2014, 400, interval-unknown, week",
        "mac/123/interval/day/date/32-12-2014, 400, date-impossible, 32-12-2014",
        "mac/123/interval/day/date/32%2F12%2F2014, 400, date-impossible, 32/12/2014",
        "mac/123/interval/day/date/1/2/2014, 400, date-ambiguous, 1/2/2014",
        "mac/123/interval/day/date/31-12-2014/type/rain, 400, type-unknown, rain",
        "mac/123/interval/day/date/31-12-2014/typ/temp, 400, parameter-unknown, typ",
        "mac/123/interval/day/date/31-12-2014/type, 400, parameter-missing, type",
        "mac/123/interval/day/date/31-12-2014/zone/CET, 400, zone-unknown, CET",
        "mac/123/interval/day/date/31-12-2014?mac=124, 400, parameter-repeated, mac",
        "mac/123/interval/day, 400, parameter-missing, date",
        "mac/roof/interval/day/date/31-12-2014, 400, mac-unreadable, roof",
        "mac/999/interval/day/date/31-12-2014, 404, station-unknown, 999",
        "mac/00124b01/interval/day/date/31-12-2014, 404, station-unknown, 00124b01"
    })
    void aMistakeIsNamed(String pairs, int status, String code, String quoted) {
        HttpResponse<String> answer = SERVER.asProgram("/ultimeter/data/" + pairs);

        assertThat(answer.statusCode()).isEqualTo(status);
        assertThat(answer.body()).contains("\"success\":\"false\"", "\"error\":\"" + code + "\"", "“" + quoted + "”");
    }

    private static List<String> keys(String path) {
        return JsonMapper.shared()
                .readTree(SERVER.asProgram(path).body())
                .path("data")
                .valueStream()
                .flatMap(entry -> entry.propertyNames().stream())
                .toList();
    }

    private static Instant at(String utc) {
        return Instant.parse("2014-" + utc + ":00Z");
    }
}
