package org.ciconia.sensors.ingest;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ciconia.identity.problem.InvalidInput;
import org.ciconia.sensors.device.Directory;
import org.ciconia.sensors.device.Mac;
import org.ciconia.sensors.readings.QuarterHours;
import org.ciconia.sensors.readings.Readings;
import org.ciconia.sensors.readings.StationSummary;
import org.ciconia.sensors.station.Receipt;
import org.ciconia.sensors.station.Report;
import org.ciconia.sensors.ultimeter.Observation;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Takes the reports of stations' agents. */
@Component
final class Stations {
    static final int MOST_BYTES = 64 * 1024;
    private static final int COLDEST_CHILL = -150;

    private final Readings readings;
    private final Directory directory;
    private final CommandQueue commands;
    private final Clock clock;

    Stations(Readings readings, Directory directory, CommandQueue commands, Clock clock) {
        this.readings = readings;
        this.directory = directory;
        this.commands = commands;
        this.clock = clock;
    }

    /** The same summary sent again counts as stored, since the agent may have missed our receipt. */
    Receipt take(Mac station, Report report) {
        Map<Integer, StationSummary> good = new TreeMap<>();
        List<Receipt.Verdict> verdicts = new ArrayList<>();
        for (JsonNode summary : report.summaries()) {
            try {
                good.put(verdicts.size(), checked(summary));
                verdicts.add(new Receipt.Verdict(true, null));
            } catch (InvalidInput e) {
                verdicts.add(new Receipt.Verdict(false, e.getMessage()));
            }
        }
        if (!good.isEmpty()) {
            readings.addSummaries(station.text(), List.copyOf(good.values()));
        }
        good.forEach((place, summary) -> {
            if (!readings.holds(station.text(), summary)) {
                verdicts.set(place, new Receipt.Verdict(false, "another summary of that quarter hour is stored"));
            }
        });
        report.commands().forEach(done -> commands.finish(station, done));
        directory.heardStation(station, report.status());
        return new Receipt(clock.instant(), verdicts, commands.waiting(station));
    }

    private StationSummary checked(JsonNode json) {
        InvalidInput.unless(
                json != null && json.path("start").isString(), "a summary needs a start, such as 2026-12-24T10:15:00Z");
        StationSummary summary = Bodies.as(StationSummary.class, json);
        InvalidInput.unless(
                summary.start() != null && QuarterHours.startOf(summary.start()).equals(summary.start()),
                "start must be that of a quarter hour");
        ReadingTimes.check(summary.start(), clock.instant());
        within("wind speeds", 0, Observation.FASTEST_WIND, summary.meanWind(), summary.peakWind());
        within("peakDirection", 0, 359, summary.peakDirection());
        within(
                "temperatures",
                Observation.COLDEST,
                Observation.HOTTEST,
                summary.meanTemperature(),
                summary.highTemperature(),
                summary.lowTemperature());
        within("wind chills", COLDEST_CHILL, Observation.HOTTEST, summary.meanWindChill(), summary.lowWindChill());
        return summary;
    }

    private static void within(String what, int least, int most, @Nullable Number... values) {
        InvalidInput.unless(
                Stream.of(values)
                        .allMatch(value ->
                                value == null || (value.doubleValue() >= least && value.doubleValue() <= most)),
                what + " must be from " + least + " to " + most);
    }
}
