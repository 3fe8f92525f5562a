package org.ciconia.net.results;

import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One thing to measure. A run holds at most one reading of it, which is how it resumes.
 *
 * @param ip 6 or 4
 * @param mbps the rate offered; 0 for as fast as it goes
 * @param bytes the payload of a packet; 0 where the tool chooses
 * @param variant tells apart trials that are otherwise alike
 */
public record Trial(Test test, int round, Way way, int ip, double mbps, int bytes, String variant) {
    /** The variant that measures the two hosts on a direct link. */
    public static final String BASELINE = "back to back";

    public enum Test {
        TCP,
        UDP,
        PING,
        EXCHANGES,
        PROBE,
        ROUTE,
        FRAMES,
        CONNECTIONS,
        LOGIN,
        KNEE
    }

    public static Trial of(Test test, Way way, int ip) {
        return new Trial(test, 0, way, ip, 0, 0, "");
    }

    public Trial inRound(int number) {
        return new Trial(test, number, way, ip, mbps, bytes, variant);
    }

    public Trial at(double rate) {
        return new Trial(test, round, way, ip, Math.round(rate * 1000) / 1000.0, bytes, variant);
    }

    public Trial sized(int payload) {
        return new Trial(test, round, way, ip, mbps, payload, variant);
    }

    public Trial as(String name) {
        return new Trial(test, round, way, ip, mbps, bytes, name);
    }

    public String words() {
        return Stream.of(
                        test.name().toLowerCase(Locale.ROOT),
                        variant,
                        way.words(),
                        "IPv" + ip,
                        mbps > 0 ? mbps + " Mbit/s" : "",
                        bytes > 0 ? bytes + " bytes" : "")
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining(", "));
    }
}
