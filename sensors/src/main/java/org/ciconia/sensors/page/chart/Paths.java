package org.ciconia.sensors.page.chart;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** SVG path data, in which each step is one unit wide. Nothing is drawn across a step without a value. */
public record Paths(Scale scale) {
    public static final int HEIGHT = 400;

    String line(List<Optional<Double>> values) {
        StringBuilder path = new StringBuilder();
        for (int step = 0; step < values.size(); step++) {
            if (values.get(step).isEmpty()) {
                continue;
            }
            if (step == 0 || values.get(step - 1).isEmpty()) {
                path.append("M" + step + " " + y(values, step) + "l0 0");
            } else {
                path.append(" 1 ").append(y(values, step) - y(values, step - 1));
            }
        }
        return path.toString();
    }

    String lone(List<Optional<Double>> values) {
        IntPredicate absent =
                step -> step < 0 || step >= values.size() || values.get(step).isEmpty();
        return dots(IntStream.range(0, values.size())
                .mapToObj(step -> values.get(step).filter(value -> absent.test(step - 1) && absent.test(step + 1)))
                .toList());
    }

    /** A line from 359° to 1° would cross the whole chart, so directions are not joined. */
    public String dots(List<Optional<Double>> values) {
        StringBuilder path = new StringBuilder();
        for (int step = 0; step < values.size(); step++) {
            if (values.get(step).isPresent()) {
                path.append("M" + step + " " + y(values, step) + "h0");
            }
        }
        return path.toString();
    }

    /** One bar for each step, from its low to its high. */
    public String band(List<Optional<Double>> lows, List<Optional<Double>> highs) {
        StringBuilder path = new StringBuilder();
        for (int step = 0; step < lows.size(); step++) {
            if (lows.get(step).isPresent() && highs.get(step).isPresent()) {
                path.append("M" + step + " " + y(lows, step) + "V" + y(highs, step));
            }
        }
        return path.toString();
    }

    private long y(List<Optional<Double>> values, int step) {
        return Math.round(scale.depthOf(values.get(step).orElseThrow()) * HEIGHT);
    }
}
