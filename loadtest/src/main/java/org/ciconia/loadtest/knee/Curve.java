package org.ciconia.loadtest.knee;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import org.ciconia.loadtest.measure.Reading;
import org.ciconia.loadtest.measure.Reading.Block;

/** Mean time against rate, and the knee in it. AccuracyTest checks the constants. */
final class Curve {
    private static final int RESAMPLES = 200;

    /** Blocks are not quite independent, so 1.96 would cover too little. */
    private static final double DEVIATIONS = 2.8;

    private static final double LEAST_MARGIN = 0.045;

    /** A step starts with an empty queue, so few samples put the knee too high. Over their root, this lowers the low end. */
    private static final double SHORT_STEP_MARGIN = 2.5;

    /** Steps whose times differ by about this share inform each other. */
    private static final double SMOOTHING = 0.25;

    private final List<List<Block>> steps;

    /** @param rate at which its samples really arrived, which explains much of their time that chance otherwise would */
    private record Point(double count, double rate, double time) {
        static Point of(List<Block> blocks) {
            double count = 0;
            double span = 0;
            double seconds = 0;
            for (Block block : blocks) {
                count += block.count();
                span += block.span();
                seconds += block.seconds();
            }
            return new Point(count, count / span, seconds / count);
        }

        Point pooledWith(Point other) {
            double both = count + other.count;
            return new Point(
                    both,
                    (count * rate + other.count * other.rate) / both,
                    (count * time + other.count * other.time) / both);
        }
    }

    Curve(List<Reading> readings) {
        this.steps = readings.stream().map(Reading::blocks).toList();
    }

    OptionalDouble knee() {
        return kneeOf(fit(steps));
    }

    List<Finding.Fitted> fitted() {
        return fit(steps).stream()
                .map(point -> new Finding.Fitted(point.rate(), 1000 * point.time()))
                .toList();
    }

    /** Bootstraps the knee's interval from each step's blocks. The seed is fixed, so that a report can be repeated. */
    Interval around(double knee, DoubleSupplier capacity) {
        RandomGenerator random = new Random(1);
        List<Point> points = fit(steps);
        double highest = points.get(points.size() - 1).rate();
        double squares = 0;
        for (int i = 0; i < RESAMPLES; i++) {
            List<List<Block>> drawn = steps.stream()
                    .map(step -> random.ints(step.size(), 0, step.size())
                            .mapToObj(step::get)
                            .toList())
                    .toList();
            double again = Math.min(kneeOf(fit(drawn)).orElse(highest), capacity.getAsDouble());
            squares += Math.pow(Math.log(again / knee), 2);
        }
        double margin = Math.hypot(DEVIATIONS * Math.sqrt(squares / RESAMPLES), LEAST_MARGIN);
        double samples = points.stream().mapToDouble(Point::count).sum();
        return new Interval(
                knee, knee / Math.exp(margin + SHORT_STEP_MARGIN / Math.sqrt(samples)), knee * Math.exp(margin));
    }

    private static OptionalDouble kneeOf(List<Point> points) {
        return HalfLatency.knee(
                points.stream().mapToDouble(Point::rate).toArray(),
                points.stream().mapToDouble(Point::time).toArray());
    }

    private static List<Point> fit(List<List<Block>> steps) {
        List<Point> points = rising(steps.stream()
                .map(Point::of)
                .filter(point -> point.count() > 0)
                .sorted(Comparator.comparingDouble(Point::rate))
                .toList());
        return points.stream()
                .map(point -> point.equals(points.get(0)) || point.equals(points.get(points.size() - 1))
                        ? point
                        : smoothed(point, points))
                .toList();
    }

    /** More load never makes a queue quicker, so a step that is quicker than the one below is pooled with it. */
    private static List<Point> rising(List<Point> points) {
        Deque<Point> pools = new ArrayDeque<>();
        for (Point point : points) {
            Point pool = point;
            while (!pools.isEmpty()
                    && (pools.getLast().time() > pool.time() || pools.getLast().rate() >= pool.rate())) {
                pool = pool.pooledWith(pools.removeLast());
            }
            pools.addLast(pool);
        }
        return List.copyOf(pools);
    }

    /** Moves a point onto the straight line that best fits the inverse times of its neighbours. */
    private static Point smoothed(Point at, List<Point> points) {
        double weights = 0;
        double x = 0;
        double y = 0;
        double xx = 0;
        double xy = 0;
        for (Point point : points) {
            double distance = Math.log(point.time() / at.time()) / SMOOTHING;
            double weight = point.count() * Math.exp(-distance * distance / 2);
            double offset = point.rate() - at.rate();
            weights += weight;
            x += weight * offset;
            y += weight / point.time();
            xx += weight * offset * offset;
            xy += weight * offset / point.time();
        }
        double spread = weights * xx - x * x;
        double inverse = (y * xx - x * xy) / spread;
        return spread > 1e-9 * weights * weights && inverse > 0 ? new Point(at.count(), at.rate(), 1 / inverse) : at;
    }
}
