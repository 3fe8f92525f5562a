package org.ciconia.net.results;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.ciconia.common.Statistics;

/** Some readings, and what can be worked out from them. With nothing to go on, a figure is NaN. */
public record Readings(List<Reading> all) {
    public Readings where(Predicate<Trial> wanted) {
        return new Readings(
                all.stream().filter(reading -> wanted.test(reading.trial())).toList());
    }

    public Readings of(Trial.Test test) {
        return where(trial -> trial.test() == test);
    }

    public Readings of(Trial.Test test, String variant) {
        return of(test).where(trial -> trial.variant().equals(variant));
    }

    public Readings going(Way way) {
        return where(trial -> trial.way() == way);
    }

    public Readings over(int ip) {
        return where(trial -> trial.ip() == ip);
    }

    public Readings sized(int bytes) {
        return where(trial -> trial.bytes() == bytes);
    }

    public List<Reading> worked() {
        return all.stream().filter(Reading::worked).toList();
    }

    public <T> List<T> distinct(Function<Trial, T> part) {
        return all.stream().map(Reading::trial).map(part).distinct().toList();
    }

    /** The mean rate of plain TCP in one direction. */
    public double tcpMbps(Way way) {
        return of(Trial.Test.TCP, "").going(way).mean(Metric.MBPS);
    }

    public double mean(Metric metric) {
        return values(metric).average().orElse(Double.NaN);
    }

    public double sum(Metric metric) {
        return values(metric).reduce(Double::sum).orElse(Double.NaN);
    }

    public double most(Metric metric) {
        return values(metric).max().orElse(Double.NaN);
    }

    public double median(Metric metric) {
        return Statistics.median(values(metric));
    }

    private DoubleStream values(Metric metric) {
        return all.stream().mapToDouble(reading -> reading.get(metric)).filter(Double::isFinite);
    }
}
