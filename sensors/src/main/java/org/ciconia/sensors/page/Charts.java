package org.ciconia.sensors.page;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ciconia.sensors.page.chart.Chart;
import org.ciconia.sensors.page.chart.Chart.Mark;
import org.ciconia.sensors.page.chart.Chart.Trace;
import org.ciconia.sensors.page.chart.Paths;
import org.ciconia.sensors.page.chart.Scale;
import org.ciconia.sensors.text.Texts;

/** Decides which charts a report has, and what is in each. */
public final class Charts {
    /** Where a stretch of the axis from zero means something. */
    private static final Set<Measure> FROM_ZERO = Set.of(Measure.WIND, Measure.LIGHT);

    private final Report report;
    private final Texts texts;

    public Charts(Report report) {
        this.report = report;
        this.texts = report.texts();
    }

    public List<Chart> ofWeather(Logbook station) {
        return List.of(temperature(station), wind(station), direction(station));
    }

    public List<Chart> ofRooms() {
        return Measure.OF_MOTE.stream().map(this::ofRooms).toList();
    }

    private Chart temperature(Logbook station) {
        List<Optional<Double>> lows = station.column(Measure.LOW_TEMPERATURE);
        List<Optional<Double>> highs = station.column(Measure.HIGH_TEMPERATURE);
        List<Optional<Double>> chill = station.column(Measure.WIND_CHILL);
        List<Optional<Double>> means = station.column(Measure.TEMPERATURE);
        return chart(
                "weather",
                Measure.TEMPERATURE,
                List.of(lows, highs, chill, means),
                paths -> List.of(
                        new Trace(texts.get("chart.range"), "band", paths.band(lows, highs)),
                        Trace.line(Measure.WIND_CHILL.label(texts), "chill", paths, chill),
                        Trace.line(texts.get("chart.mean"), "warm", paths, means)));
    }

    private Chart wind(Logbook station) {
        List<Optional<Double>> peaks = station.column(Measure.PEAK_WIND);
        List<Optional<Double>> means = station.column(Measure.WIND);
        return chart(
                "weather",
                Measure.WIND,
                List.of(peaks, means),
                paths -> List.of(
                        Trace.line(Measure.PEAK_WIND.label(texts), "gust", paths, peaks),
                        Trace.line(texts.get("chart.mean"), "wind", paths, means)));
    }

    private Chart direction(Logbook station) {
        List<Optional<Double>> directions = station.column(Measure.PEAK_DIRECTION);
        String title = Measure.PEAK_DIRECTION.label(texts);
        Trace dots = new Trace(texts.get("chart.from"), "dots", new Paths(Scale.COMPASS).dots(directions));
        return drawn(
                "weather-direction",
                title,
                texts.get("chart.see-table", title),
                marks(Scale.COMPASS, degrees -> texts.get("compass." + (int) degrees % 360)),
                List.of(dots));
    }

    private Chart ofRooms(Measure measure) {
        List<Logbook> rooms = report.rooms();
        return chart(
                "rooms",
                measure,
                rooms.stream().map(room -> room.column(measure)).toList(),
                paths -> IntStream.range(0, rooms.size())
                        .mapToObj(room -> Trace.line(
                                report.nameOf(rooms.get(room).source()),
                                "room-" + (room + 1),
                                paths,
                                rooms.get(room).column(measure)))
                        .toList());
    }

    private Chart chart(
            String section,
            Measure measure,
            List<List<Optional<Double>>> columns,
            Function<Paths, List<Trace>> traces) {
        String id = section + "-" + measure.key();
        String title = measure.heading(texts);
        DoubleSummaryStatistics range = columns.stream()
                .flatMap(List::stream)
                .flatMap(Optional::stream)
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        if (range.getCount() == 0) {
            return drawn(id, title, "", List.of(), List.of());
        }
        Scale scale = Scale.around(
                DoubleStream.of(range.getMin(), range.getMax(), FROM_ZERO.contains(measure) ? 0 : range.getMin()));
        String summary = texts.get(
                "chart.summary",
                measure.label(texts),
                measure.withUnit(range.getMin(), texts),
                measure.withUnit(range.getMax(), texts));
        return drawn(
                id,
                title,
                texts.get("chart.see-table", summary),
                marks(scale, value -> texts.number(value, 0)),
                traces.apply(new Paths(scale)));
    }

    private Chart drawn(String id, String title, String description, List<Mark> values, List<Trace> traces) {
        List<ZonedDateTime> steps = report.span().steps();
        List<Mark> times = new ArrayList<>();
        for (int step = 0; step < steps.size(); step++) {
            timeMark(steps.get(step), (step + 0.5) / steps.size()).ifPresent(times::add);
        }
        List<Trace> visible =
                traces.stream().filter(trace -> !trace.path().isEmpty()).toList();
        return new Chart(id, title, description, steps.size(), values, times, visible);
    }

    private Optional<Mark> timeMark(ZonedDateTime step, double share) {
        return switch (report.span().interval()) {
            // An hour that a clock change repeats is marked once.
            case DAY ->
                step.getMinute() == 0 && step.getHour() % 3 == 0 && step.equals(step.withEarlierOffsetAtOverlap())
                        ? Optional.of(new Mark(share, step.toLocalTime().toString(), step.getHour() % 6 != 0))
                        : Optional.empty();
            case MONTH ->
                step.getDayOfMonth() % 7 == 1
                        ? Optional.of(
                                new Mark(share, texts.time("format.axis-day", step), step.getDayOfMonth() % 14 != 1))
                        : Optional.empty();
            case YEAR ->
                step.getDayOfMonth() == 1
                        ? Optional.of(
                                new Mark(share, texts.time("format.axis-month", step), step.getMonthValue() % 3 != 1))
                        : Optional.empty();
        };
    }

    private static List<Mark> marks(Scale scale, DoubleFunction<String> label) {
        return scale.marks().stream()
                .map(value -> new Mark(scale.depthOf(value), label.apply(value), false))
                .toList();
    }
}
