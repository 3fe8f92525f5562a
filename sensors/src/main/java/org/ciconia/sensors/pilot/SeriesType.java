package org.ciconia.sensors.pilot;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.sensors.readings.StationSummary;
import org.ciconia.sensors.readings.Step;
import org.ciconia.sensors.text.Decimals;
import org.ciconia.sensors.text.Problem;
import org.jspecify.annotations.Nullable;

/** The station's series, under the pilot's names. */
enum SeriesType {
    WS(Reach.STEP, 1),
    PWS(Reach.STEP, 1),
    PWD(Reach.STEP, 0),
    TEMP(Reach.STEP, 1),
    WC(Reach.STEP, 1),
    HWS(Reach.DAY_SO_FAR, 1),
    HWD(Reach.DAY_SO_FAR, 0),
    HT(Reach.DAY_SO_FAR, 1),
    LT(Reach.DAY_SO_FAR, 1),
    LWC(Reach.DAY_SO_FAR, 1);

    private enum Reach {
        STEP,
        DAY_SO_FAR
    }

    private static final Map<String, SeriesType> ALIASES = Map.of("htemp", HT, "ltemp", LT);

    private final Reach reach;
    private final int decimals;

    SeriesType(Reach reach, int decimals) {
        this.reach = reach;
        this.decimals = decimals;
    }

    static SeriesType named(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(type -> type.key().equals(name))
                .findFirst()
                .or(() -> Optional.ofNullable(ALIASES.get(name)))
                .orElseThrow(() -> Problem.badRequest(
                        "type-unknown",
                        typed,
                        Stream.of(values()).map(SeriesType::key).collect(Collectors.joining(", "))));
    }

    /** One entry for each step that has a value. */
    List<Map<String, BigDecimal>> entries(List<Step<StationSummary>> steps, Function<Step<?>, String> key) {
        return (reach == Reach.STEP ? steps : soFarEachDay(steps))
                .stream()
                        .flatMap(step -> step.read(this::quantity).stream()
                                .map(value -> Map.of(key.apply(step), Decimals.rounded(value.doubleValue(), decimals))))
                        .toList();
    }

    private String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    private @Nullable Number quantity(StationSummary summary) {
        return switch (this) {
            case WS -> summary.meanWind();
            case PWS, HWS -> summary.peakWind();
            case PWD, HWD -> summary.peakDirection();
            case TEMP -> summary.meanTemperature();
            case WC -> summary.meanWindChill();
            case HT -> summary.highTemperature();
            case LT -> summary.lowTemperature();
            case LWC -> summary.lowWindChill();
        };
    }

    private static List<Step<StationSummary>> soFarEachDay(List<Step<StationSummary>> steps) {
        List<Step<StationSummary>> running = new ArrayList<>();
        List<StationSummary> today = new ArrayList<>();
        for (Step<StationSummary> step : steps) {
            if (step.value() == null) {
                continue;
            }
            if (!running.isEmpty() && !isSameDay(running.get(running.size() - 1), step)) {
                today.clear();
            }
            today.add(step.value());
            running.add(new Step<>(step.start(), StationSummary.of(today)));
        }
        return running;
    }

    private static boolean isSameDay(Step<?> one, Step<?> other) {
        return one.start().toLocalDate().equals(other.start().toLocalDate());
    }
}
