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
    public record Ratio(double value, double low, double high) {}

    static Comparison of(Finding ipv6, Finding ipv4) {
        Interval six = ipv6.knee();
        Interval four = ipv4.knee();
        if (six == null || four == null) {
            return new Comparison(ipv4, null);
        }
        double value = six.rate() / four.rate();
        double factor = Math.exp(Math.hypot(Math.log(six.rate() / six.low()), Math.log(four.rate() / four.low())));
        return new Comparison(ipv4, new Ratio(value, value / factor, value * factor));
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
