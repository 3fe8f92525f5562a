package org.ciconia.loadtest.report;

import java.util.Locale;
import org.ciconia.loadtest.knee.Finding;
import org.ciconia.loadtest.knee.Interval;
import org.jspecify.annotations.Nullable;

/**
 * IPv4 beside IPv6, from steps taken in alternation.
 *
 * @param ratio of the IPv6 knee to the IPv4 knee; absent unless both were found
 */
public record Comparison(Finding ipv4, @Nullable Ratio ratio) {
    public record Ratio(double value, double low, double high) {
        /** The quotient is low if the one is at its low end and the other at its high end. */
        static Ratio of(Interval one, Interval other) {
            double value = one.rate() / other.rate();
            double down = Math.hypot(Math.log(one.rate() / one.low()), Math.log(other.high() / other.rate()));
            double up = Math.hypot(Math.log(one.high() / one.rate()), Math.log(other.rate() / other.low()));
            return new Ratio(value, value / Math.exp(down), value * Math.exp(up));
        }
    }

    static Comparison of(Finding ipv6, Finding ipv4) {
        Interval six = ipv6.knee();
        Interval four = ipv4.knee();
        return new Comparison(ipv4, six == null || four == null ? null : Ratio.of(six, four));
    }

    String sentence() {
        return ratio == null
                ? "Over IPv4 the verdict is " + ipv4.verdict().label() + "."
                : String.format(
                        Locale.ROOT,
                        "The IPv6 knee is %.2f times the IPv4 knee (%.2f to %.2f).",
                        ratio.value(),
                        ratio.low(),
                        ratio.high());
    }
}
