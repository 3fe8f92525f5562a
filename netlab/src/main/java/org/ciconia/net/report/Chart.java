package org.ciconia.net.report;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ciconia.net.results.Metric;
import org.ciconia.net.results.Reading;
import org.ciconia.net.results.Readings;
import org.ciconia.net.results.Way;
import org.jspecify.annotations.Nullable;

/** @param x its name. On a {@code TIME} chart its values are epoch milliseconds; a {@code HEAT} point has a third value. */
public record Chart(String title, Kind kind, String x, String y, List<Series> series) {
    public enum Kind {
        LINE,
        TIME,
        HEAT
    }

    public record Series(String name, List<List<Double>> points) {
        public Series {
            points = points.stream()
                    .filter(point -> point.stream().allMatch(Double::isFinite))
                    .toList();
        }

        public static Series of(
                String name, Readings readings, ToDoubleFunction<Reading> x, ToDoubleFunction<Reading> y) {
            return new Series(
                    name,
                    readings.worked().stream()
                            .sorted(Comparator.comparingDouble(x))
                            .map(reading -> List.of(x.applyAsDouble(reading), y.applyAsDouble(reading)))
                            .toList());
        }

        public static Series overTime(String name, Readings readings, Metric metric) {
            return of(name, readings, reading -> (double) reading.at().toEpochMilli(), reading -> reading.get(metric));
        }

        /** The values of these readings, one after another, second by second. */
        public static Series bySecond(String name, List<Reading> readings) {
            List<@Nullable Double> values = readings.stream()
                    .flatMap(reading -> reading.figures().series().stream())
                    .toList();
            return new Series(
                    name,
                    IntStream.range(0, values.size())
                            .mapToObj(second ->
                                    List.of(second + 1.0, Objects.requireNonNullElse(values.get(second), Double.NaN)))
                            .toList());
        }
    }

    /** A chart with a series for each direction. */
    public static Chart eachWay(String title, Kind kind, String x, String y, Function<Way, Series> series) {
        return new Chart(title, kind, x, y, Way.EACH.stream().map(series).toList());
    }

    public Chart {
        series = series.stream().filter(one -> !one.points().isEmpty()).toList();
    }
}
