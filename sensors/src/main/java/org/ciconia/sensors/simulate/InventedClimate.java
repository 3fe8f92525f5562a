package org.ciconia.sensors.simulate;

import java.time.Instant;
import java.util.SplittableRandom;
import org.ciconia.sensors.readings.MoteReading;
import org.ciconia.sensors.readings.StationSummary;
import org.ciconia.sensors.ultimeter.WindChill;

/** Invented weather like that of Athens, and rooms in it. Each value depends on its time alone, so a restart leaves no seam. */
final class InventedClimate {
    private static final double DAY = 86_400;
    private static final double YEAR = 365.2425 * DAY;
    /** The sun is highest over Athens at about 10:25 UTC. */
    private static final double NOON = 0.434 * DAY;

    private InventedClimate() {}

    static StationSummary weather(Instant start) {
        double time = start.getEpochSecond();
        double temperature = outdoors(time);
        double spread = 0.25 + 0.15 * drift(1, time, 900);
        double wind =
                Math.max(0, 3.4 + 2.6 * drift(2, time, 1.5 * DAY) + 1.1 * afternoon(time) + 0.6 * drift(3, time, 2700));
        double peak = wind * (1.7 + 0.3 * drift(4, time, 900)) + 0.3;
        int direction = Math.floorMod(Math.round(20 + 130 * drift(5, time, 2 * DAY) + 20 * drift(6, time, 1800)), 360);
        return new StationSummary(
                start,
                tenths(wind),
                tenths(peak),
                direction,
                tenths(temperature),
                tenths(temperature + spread),
                tenths(temperature - spread),
                tenths(WindChill.of(temperature, wind)),
                tenths(WindChill.of(temperature - spread, peak)));
    }

    /** @param room from 0; each is a little cooler, damper and darker than the one before */
    static MoteReading room(int room, Instant at) {
        double time = at.getEpochSecond();
        double temperature =
                22.5 - 1.3 * room + 0.22 * (outdoors(time - 7200) - 18) + 0.4 * drift(10 + room, time, 10_800);
        double humidity = 44 + 5 * room - 6 * summer(time) - 3 * afternoon(time) + 6 * drift(20 + room, time, DAY);
        double sun = Math.max(0, Math.cos(2 * Math.PI * (time - NOON) / DAY) + 0.3 * summer(time + 30 * DAY));
        double light = sun * (700 - 230 * room) * (0.8 + 0.2 * drift(7, time, 7200));
        return new MoteReading(at, tenths(temperature), tenths(humidity), Math.rint(light));
    }

    private static double outdoors(double time) {
        return 18.5
                + 9 * summer(time)
                + 3.8 * afternoon(time)
                + 3.5 * drift(8, time, 3 * DAY)
                + 0.4 * drift(9, time, 3600);
    }

    /** 1 in late July, and -1 in late January. */
    private static double summer(double time) {
        return Math.cos(2 * Math.PI * (time - 205 * DAY) / YEAR);
    }

    /** 1 in the warmest hour of the day, and -1 in the coldest. */
    private static double afternoon(double time) {
        return Math.cos(2 * Math.PI * (time - NOON - 9000) / DAY);
    }

    /** Wanders smoothly between -1 and 1, through one random point in each period. */
    private static double drift(int series, double time, double period) {
        long step = (long) Math.floor(time / period);
        double share = (1 - Math.cos(Math.PI * (time / period - step))) / 2;
        return (1 - share) * point(series, step) + share * point(series, step + 1);
    }

    private static double point(int series, long step) {
        return new SplittableRandom(step * 64 + series).nextDouble(-1, 1);
    }

    private static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }
}
