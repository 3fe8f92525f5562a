package org.ciconia.sensors.ultimeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.testkit.Prerequisites;
import org.ciconia.testkit.Run;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** weewx is an independent reader of the same records. */
class WeewxTest {
    private static final String SCRIPT = """
            import json, sys
            from weewx.drivers.ultimeter import parse_readings, validate_string
            from weewx.units import INHG_PER_MBAR, MILE_PER_KM
            from weewx.wxformulas import windchillF
            speed = lambda mph: mph / MILE_PER_KM / 3.6
            celsius = lambda f: (f - 32) / 1.8
            millimetres = lambda inches: inches * 25.4
            fields = dict(windSpeed=speed, windDir=float, outTemp=celsius, rain_total=millimetres,
                barometer=lambda inhg: inhg / INHG_PER_MBAR, inTemp=celsius, outHumidity=float, inHumidity=float,
                day_of_year=float, minute_of_day=float, daily_rain=millimetres, wind_average=speed, chill=celsius)
            rows = []
            for line in open(sys.argv[1], 'rb').read().split():
                validate_string(line)
                read = parse_readings(line)
                read['chill'] = windchillF(read['outTemp'], read['windSpeed'])
                rows.append([None if read.get(name) is None else ours(read[name]) for name, ours in fields.items()])
            json.dump(rows, sys.stdout)
            """;

    private final Random random = new Random(18);

    @Test
    void everyFieldAndTheWindChillAgreeOnGeneratedRecords(@TempDir Path folder) throws IOException {
        Prerequisites.file("/opt/ciconia-python/bin/weewxd");
        List<String> records = Stream.generate(this::record).limit(3000).toList();
        Path file = Files.write(folder.resolve("records"), records);

        JsonNode theirs = Run.of(Prerequisites.pythonTool("python"), "-c", SCRIPT, file.toString())
                .succeeded()
                .json();

        assertThat(theirs).hasSameSizeAs(records);
        int chilled = 0;
        for (int i = 0; i < records.size(); i++) {
            LoggerRecord ours = LoggerRecord.parse(records.get(i)).orElseThrow();
            List<Double> fields = Arrays.asList(
                    ours.wind(),
                    ours.direction(),
                    ours.outdoorTemperature(),
                    ours.totalRain(),
                    ours.pressure(),
                    ours.indoorTemperature(),
                    ours.outdoorHumidity(),
                    ours.indoorHumidity(),
                    ours.dayOfYear(),
                    ours.minuteOfDay(),
                    ours.rainToday(),
                    ours.meanWind());
            for (int field = 0; field < fields.size(); field++) {
                agree(
                        records.get(i) + ", field " + field,
                        fields.get(field),
                        theirs.get(i).get(field),
                        0.001);
            }
            // The index's forms in °C and in °F differ by rounding. At exactly 10 °C weewx no longer applies it.
            if (ours.wind() != null
                    && ours.outdoorTemperature() != null
                    && ours.observation().isPossible()
                    && ours.outdoorTemperature() != 10) {
                double chill = WindChill.of(ours.outdoorTemperature(), ours.wind());
                agree(records.get(i) + ", chill", chill, theirs.get(i).get(fields.size()), 0.1);
                chilled += chill < ours.outdoorTemperature() ? 1 : 0;
            }
        }
        assertThat(chilled).isGreaterThan(300);
    }

    private static void agree(String what, @Nullable Double ours, JsonNode theirs, double tolerance) {
        if (theirs.isNull()) {
            assertThat(ours).as(what).isNull();
        } else {
            assertThat(ours).as(what).isCloseTo(theirs.asDouble(), within(tolerance));
        }
    }

    private String record() {
        return "!!" + field(0, 1500) + field(0, 0x10000) + field(-400, 1200)
                + Stream.generate(() -> field(0, 0x10000))
                        .limit(7 + random.nextInt(3))
                        .collect(Collectors.joining());
    }

    /** Mostly from the usual range, and sometimes absent or at an edge. */
    private String field(int from, int until) {
        return switch (random.nextInt(8)) {
            case 0 -> "----";
            case 1 -> List.of("0000", "00FF", "7FFF", "8000", "FFFF").get(random.nextInt(5));
            default -> "%04X".formatted(random.nextInt(from, until) & 0xFFFF);
        };
    }
}
