package org.ciconia.registry.overview;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.ciconia.registry.cases.Blame;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.Outcomes.Count;

/**
 * Logins by outcome, as stacked bars. Widths are percentages and heights are pixels, so the text keeps its size on a phone.
 *
 * @param bars the oldest first. The last is the hour or day that is under way.
 */
public record Chart(Span span, List<Bar> bars) {
    public static final int TOP = 22;
    public static final int BASE = 132;
    private static final int THINNEST = 2;

    public enum Span {
        DAY("Last 24 hours", "Hour", ChronoUnit.HOURS, 24, 6, "HH:mm"),
        MONTH("Last 30 days", "Day", ChronoUnit.DAYS, 30, 8, "d MMM");

        public final String title;
        public final String unitName;
        private final ChronoUnit unit;
        private final int bars;
        private final int labelEvery;
        private final DateTimeFormatter label;

        Span(String title, String unitName, ChronoUnit unit, int bars, int labelEvery, String pattern) {
            this.title = title;
            this.unitName = unitName;
            this.unit = unit;
            this.bars = bars;
            this.labelEvery = labelEvery;
            this.label = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
        }

        Instant start(Instant now) {
            return now.truncatedTo(unit).minus(bars - 1L, unit);
        }
    }

    /** From the bottom up. Trouble stands on the axis, where its heights can be compared. */
    public enum Series {
        FAILED("Failed"),
        REFUSED("Refused"),
        CANCELLED("Cancelled"),
        SUCCEEDED("Succeeded");

        public final String label;

        Series(String label) {
            this.label = label;
        }

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }

        static Series of(String outcome) {
            if (outcome.equals(Outcomes.SUCCESS)) {
                return SUCCEEDED;
            }
            return Blame.isCitizensChoice(outcome) ? CANCELLED : FAILED;
        }
    }

    public record Bar(String label, Map<Series, Long> counts) {
        public long count(Series series) {
            return counts.getOrDefault(series, 0L);
        }

        public long total() {
            return counts.values().stream().mapToLong(Long::longValue).sum();
        }
    }

    public record Box(Series series, String x, String width, int y, int height) {}

    public record Label(String x, String text) {}

    static Chart of(Span span, Instant now, List<Count> logins, List<Count> refusals) {
        Instant start = span.start(now);
        Chart chart = new Chart(
                span,
                IntStream.range(0, span.bars)
                        .mapToObj(
                                i -> new Bar(span.label.format(start.plus(i, span.unit)), new EnumMap<>(Series.class)))
                        .toList());
        logins.forEach(count -> chart.add(start, count, Series.of(count.outcome())));
        refusals.forEach(count -> chart.add(start, count, Series.REFUSED));
        return chart;
    }

    private void add(Instant start, Count count, Series series) {
        if (!count.hour().isBefore(start)) {
            // Another instance's clock may be ahead of ours.
            long index = Math.min(span.unit.between(start, count.hour()), bars.size() - 1L);
            bars.get((int) index).counts().merge(series, count.number(), Long::sum);
        }
    }

    public long total(Series series) {
        return bars.stream().mapToLong(bar -> bar.count(series)).sum();
    }

    public boolean isEmpty() {
        return bars.stream().allMatch(bar -> bar.total() == 0);
    }

    /** The value of the top line: a round number that no bar exceeds. */
    public long scale() {
        long highest = bars.stream().mapToLong(Bar::total).max().orElse(0);
        long step = 1;
        while (step * 20 < highest) {
            step *= 10;
        }
        return Math.max(1, (highest + step - 1) / step * step);
    }

    /** Even one failure among thousands of logins gets a visible box. */
    public List<Box> boxes() {
        List<Box> boxes = new ArrayList<>();
        double pixels = (double) (BASE - TOP) / scale();
        for (int i = 0; i < bars.size(); i++) {
            int y = BASE;
            for (Map.Entry<Series, Long> part : bars.get(i).counts().entrySet()) {
                int height = (int) Math.max(THINNEST, Math.round(part.getValue() * pixels));
                y -= height;
                boxes.add(new Box(part.getKey(), across(i + 0.1), across(0.8), y, height));
            }
        }
        return boxes;
    }

    public List<Label> labels() {
        return IntStream.iterate(0, i -> i < bars.size(), i -> i + span.labelEvery)
                .mapToObj(i -> new Label(across(i + 0.1), bars.get(i).label()))
                .toList();
    }

    private String across(double someBars) {
        return String.format(Locale.ROOT, "%.2f%%", 100 * someBars / bars.size());
    }
}
