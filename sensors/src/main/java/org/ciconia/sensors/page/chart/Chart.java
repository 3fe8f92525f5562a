package org.ciconia.sensors.page.chart;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * All that the template needs to draw one chart.
 *
 * @param description what a screen reader says in its place
 * @param traces empty if there is nothing to draw
 */
public record Chart(
        String id,
        String title,
        String description,
        int steps,
        List<Mark> values,
        List<Mark> times,
        List<Trace> traces) {
    /**
     * @param style its class in the stylesheet
     * @param lone the values between two gaps, which a line cannot show
     */
    public record Trace(String label, String style, String path, String lone) {
        public Trace(String label, String style, String path) {
            this(label, style, path, "");
        }

        public static Trace line(String label, String style, Paths paths, List<Optional<Double>> values) {
            return new Trace(label, "line " + style, paths.line(values), paths.lone(values));
        }
    }

    /**
     * A labelled place on an axis.
     *
     * @param minor gives way where there is little room
     */
    public record Mark(double share, String label, boolean minor) {
        public String percent() {
            return String.format(Locale.ROOT, "%.1f%%", 100 * share);
        }
    }

    public String viewBox() {
        return "-0.5 0 " + steps + " " + Paths.HEIGHT;
    }
}
