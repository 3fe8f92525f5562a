package org.ciconia.net.lab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Resources;
import org.ciconia.net.YamlFiles;
import org.ciconia.net.results.Figures;
import org.jspecify.annotations.Nullable;

/**
 * The link between the lab's two sites.
 *
 * @param congestion the congestion control with which TCP reaches this link's rates
 */
public record LinkProfile(
        String about,
        double rttMs,
        Direction aToB,
        Direction bToA,
        String congestion,
        @Nullable Busy busy) {
    public static final List<String> SHIPPED = List.of("geant", "stesta", "clean", "bare");
    private static final LinkProfile EMPTY =
            new LinkProfile("Your own profile", 0, Direction.OPEN, Direction.OPEN, "cubic", null);

    /** @param mbps what TCP carries over IPv6; 0 for no limit */
    public record Direction(
            double mbps, double lossPercent, @Nullable Limiter limiter) {
        static final Direction OPEN = new Direction(0, 0, null);

        public Direction {
            CommandFailure.unless(mbps == 0 || (mbps >= 0.1 && mbps <= 10_000), "mbps must be from 0.1 to 10,000.");
            CommandFailure.unless(lossPercent >= 0 && lossPercent <= 100, "loss-percent must be from 0 to 100.");
        }
    }

    /** @param mbps a policer counts bytes, and a punishing limiter packets, each as 1,200 bytes */
    public record Limiter(Kind kind, double mbps, Traffic traffic) {
        public enum Kind {
            POLICER,
            PUNISHING
        }

        public enum Traffic {
            ALL,
            TCP,
            UDP,
            IPV6,
            IPSEC
        }

        public Limiter {
            CommandFailure.unless(
                    kind != null && traffic != null && mbps >= 0.1 && mbps <= 10_000,
                    "a limiter needs kind, traffic, and mbps from 0.1 to 10,000.");
        }
    }

    /** @param share of the rates that is left in those hours, UTC */
    public record Busy(List<Integer> hours, double share) {
        public Busy {
            CommandFailure.unless(
                    hours != null
                            && hours.stream().allMatch(hour -> hour != null && hour >= 0 && hour < 24)
                            && share >= 0.01
                            && share <= 1,
                    "busy needs hours from 0 to 23, and a share from 0.01 to 1.");
        }
    }

    public LinkProfile {
        CommandFailure.unless(rttMs >= 0 && rttMs <= 2000, "rtt-ms must be from 0 to 2,000.");
        CommandFailure.unless(
                about != null && aToB != null && bToA != null && congestion != null,
                "about, a-to-b, b-to-a and congestion cannot be empty.");
        CommandFailure.unless(busy == null || aToB.mbps() + bToA.mbps() > 0, "busy hours need a rate to lower.");
    }

    public static LinkProfile named(String nameOrFile) throws IOException {
        String lower = nameOrFile.toLowerCase(Locale.ROOT);
        if (SHIPPED.contains(lower)) {
            return YamlFiles.parse(Resources.text(LinkProfile.class, "profiles/" + lower + ".yml"), LinkProfile.class);
        }
        CommandFailure.unless(
                Files.isRegularFile(Path.of(nameOrFile)),
                "'" + nameOrFile + "' is neither a file nor one of " + SHIPPED + ".");
        return YamlFiles.over(EMPTY, Path.of(nameOrFile), LinkProfile.class);
    }

    public String words() {
        return about + ". RTT " + Figures.format(rttMs) + " ms. A to B: " + words(aToB) + ". B to A: " + words(bToA)
                + "." + (busy == null ? "" : " In the hours " + busy.hours() + ", " + busy.share() + " of that.");
    }

    private static String words(Direction way) {
        Limiter limiter = way.limiter();
        return (way.mbps() == 0 ? "no limit" : way.mbps() + " Mbit/s") + ", " + way.lossPercent() + "% loss"
                + (limiter == null
                        ? ""
                        : (", " + limiter.kind() + " at " + limiter.mbps() + " on " + limiter.traffic())
                                .toLowerCase(Locale.ROOT));
    }
}
