package org.ciconia.registry.overview;

import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ciconia.registry.party.Outcomes;
import org.ciconia.registry.party.Outcomes.Count;
import org.ciconia.registry.party.Traffic;
import org.springframework.stereotype.Component;

/** Gathers what the console's front page shows. */
@Component
public record Overview(List<Concern.Source> sources, Outcomes outcomes, Clock clock) {
    /**
     * @param failures of the last day by error code, the most frequent first, whoever caused them
     * @param traffic of the last day, by the party's name
     */
    public record Snapshot(
            List<Concern> concerns,
            List<Chart> charts,
            List<Map.Entry<String, Long>> failures,
            Map<String, Traffic> traffic) {
        /** The urgency of each party's worst concern. */
        public Map<String, Concern.Urgency> troubled() {
            return concerns.stream()
                    .collect(Collectors.toMap(Concern::party, Concern::urgency, (worst, later) -> worst));
        }
    }

    public Snapshot take() {
        Instant now = clock.instant();
        List<Count> logins = outcomes.loginsByHour();
        List<Count> refusals = outcomes.refusalsByHour();
        return new Snapshot(
                sources.stream()
                        .flatMap(source -> source.concerns().stream())
                        .sorted(Concern.WORST_FIRST)
                        .toList(),
                Stream.of(Chart.Span.values())
                        .map(span -> Chart.of(span, now, logins, refusals))
                        .toList(),
                failuresSince(Chart.Span.DAY.start(now), Stream.concat(logins.stream(), refusals.stream())),
                outcomes.traffic(Outcomes.DAY_HOURS));
    }

    private static List<Map.Entry<String, Long>> failuresSince(Instant start, Stream<Count> counts) {
        return counts
                .filter(count ->
                        !count.hour().isBefore(start) && Chart.Series.of(count.outcome()) == Chart.Series.FAILED)
                .collect(Collectors.toMap(Count::outcome, Count::number, Long::sum))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .toList();
    }
}
