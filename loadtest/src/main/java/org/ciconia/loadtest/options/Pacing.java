package org.ciconia.loadtest.options;

import java.time.Instant;
import java.util.List;
import org.ciconia.loadtest.knee.Plan;
import org.ciconia.loadtest.knee.Search;
import org.ciconia.loadtest.measure.Mix;
import org.ciconia.loadtest.measure.Objective;
import org.jspecify.annotations.Nullable;

/**
 * How load is offered.
 *
 * @param plan absent to search
 * @param reuse whether all virtual users share connections, where otherwise each opens its own
 * @param users the most logins in flight at once
 * @param warmUpSeconds the longest that a tier may take to settle, before the budget begins
 */
public record Pacing(Search.Bounds bounds, @Nullable Plan plan, boolean reuse, int users, double warmUpSeconds) {
    private static final double MOST_RATE = 100_000;
    private static final int DAY = 86_400;

    public static Pacing read(KitOptions given, List<Mix> mixes, boolean tier) {
        Objective objective = new Objective(
                given.read("p95", Parsers.seconds(0.001, 60)).orElse(1.0),
                given.read("errors", Parsers::share).orElse(0.01));
        Plan plan = given.read("rates", text -> Parsers.list(text, Parsers.number(0.1, MOST_RATE)))
                .map(rates -> plan(given, rates))
                .orElse(null);
        double budget = Search.DEFAULT_BUDGET_SECONDS;
        double highest = 2000;
        if (plan == null) {
            budget = given.read("budget", Parsers.seconds(20, DAY)).orElse(budget);
            highest = given.read("max-rate", Parsers.number(1, MOST_RATE)).orElse(highest);
        }
        return new Pacing(
                new Search.Bounds(budget, highest, mixes, objective),
                plan,
                given.read("reuse", Parsers::yes).orElse(false),
                given.read("users", Parsers.count(100_000)).orElse(1000),
                tier ? given.read("warm-up", Parsers.seconds(1, DAY)).orElse(900.0) : 0);
    }

    private static Plan plan(KitOptions given, List<Double> rates) {
        int generators = given.read("generators", Parsers.count(100)).orElse(1);
        Instant start = generators > 1
                ? given.require("start", Parsers::instant, "knee.generators")
                : given.read("start", Parsers::instant).orElse(null);
        return new Plan(
                rates.stream().distinct().sorted().toList(),
                given.read("step", Parsers.seconds(1, 3600)).orElse(30.0),
                generators,
                start);
    }
}
