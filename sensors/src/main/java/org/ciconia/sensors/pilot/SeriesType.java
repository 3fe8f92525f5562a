package org.ciconia.sensors.pilot;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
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
    WS,
    PWS,
    PWD,
    TEMP,
    WC,
    HWS,
    HWD,
    HT,
    LT,
    LWC;

    private static final Map<String, SeriesType> ALIASES = Map.of("htemp", HT, "ltemp", LT);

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
        int decimals = this == PWD || this == HWD ? 0 : 1;
        return shown(steps).stream()
                .flatMap(step -> step.read(this::quantity).stream()
                        .map(value -> Map.of(key.apply(step), Decimals.rounded(value.doubleValue(), decimals))))
                .toList();
    }

    private List<Step<StationSummary>> shown(List<Step<StationSummary>> steps) {
        return switch (this) {
            case WS, PWS, PWD, TEMP, WC -> steps;
            case HWS, HWD -> recordsSoFar(steps, StationSummary::peakWind, Comparator.naturalOrder());
            case HT -> recordsSoFar(steps, StationSummary::highTemperature, Comparator.naturalOrder());
            case LT -> recordsSoFar(steps, StationSummary::lowTemperature, Comparator.reverseOrder());
            case LWC -> recordsSoFar(steps, StationSummary::lowWindChill, Comparator.reverseOrder());
        };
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

    /** Puts into each step the summary that holds that day's record so far. The first to reach a value keeps it. */
    private static List<Step<StationSummary>> recordsSoFar(
            List<Step<StationSummary>> steps,
            Function<StationSummary, @Nullable Double> quantity,
            Comparator<Double> order) {
        Map<LocalDate, Step<StationSummary>> holders = new HashMap<>();
        List<Step<StationSummary>> running = new ArrayList<>();
        for (Step<StationSummary> step : steps) {
            if (step.value() == null) {
                continue;
            }
            Step<StationSummary> holder = holders.merge(step.start().toLocalDate(), step, (held, challenger) -> {
                Double best = held.read(quantity).orElse(null);
                Double offered = challenger.read(quantity).orElse(null);
                return Comparator.nullsFirst(order).compare(offered, best) > 0 ? challenger : held;
            });
            running.add(new Step<>(step.start(), holder.value()));
        }
        return running;
    }
}
