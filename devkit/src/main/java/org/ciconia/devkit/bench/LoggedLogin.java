package org.ciconia.devkit.bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.ciconia.common.CommandFailure;
import org.jspecify.annotations.Nullable;

/** The statements of one real login, as PostgreSQL logged them, in the round trips in which the node sent them. */
record LoggedLogin(List<Trip> trips) {
    private static final Pattern ENTRY = Pattern.compile(
            "(?m)^\\[(\\d+)] LOG:  (?:statement|execute [^:]*): (.*(?:\\n\\t.*)*)(?:\\n\\[\\d+] DETAIL:  [pP]arameters: (.*))?");
    private static final Pattern VALUE = Pattern.compile("\\$\\d+ = (?:NULL|'((?:[^']++|'')*+)')");

    /** The node's chores use the same tables, but name no row. */
    private static final Pattern OF_A_LOGIN = Pattern.compile(
            "(?s)INSERT INTO (logins|seen_messages|taken_steps|audit) .*|.* (logins|seen_messages|taken_steps) .*WHERE (handle|awaited|hash|login) = .*");

    static final String LOG_PREFIX = "[%p] ";

    /** @param committed whether it is a transaction, which takes a second round trip to commit */
    record Trip(List<String> statements, List<@Nullable String> values, boolean committed) {}

    static LoggedLogin in(String log) {
        List<Trip> trips = new ArrayList<>();
        Map<String, Trip> open = new HashMap<>();
        for (MatchResult entry : ENTRY.matcher(log).results().toList()) {
            String sql = entry.group(2).strip();
            if (sql.equals("BEGIN")) {
                open.put(entry.group(1), new Trip(new ArrayList<>(), new ArrayList<>(), true));
            } else if (sql.equals("COMMIT")) {
                Optional.ofNullable(open.remove(entry.group(1)))
                        .filter(trip -> !trip.statements().isEmpty())
                        .ifPresent(trips::add);
            } else if (OF_A_LOGIN.matcher(sql).matches()) {
                Trip trip = open.getOrDefault(entry.group(1), new Trip(new ArrayList<>(), new ArrayList<>(), false));
                trip.statements().add(sql.replaceAll("\\$\\d+", "?"));
                VALUE.matcher(entry.group(3))
                        .results()
                        .forEach(value -> trip.values()
                                .add(
                                        value.group(1) == null
                                                ? null
                                                : value.group(1).replace("''", "'")));
                if (!trip.committed()) {
                    trips.add(trip);
                }
            }
        }
        CommandFailure.unless(!trips.isEmpty(), "PostgreSQL logged no statement of the login.");
        return new LoggedLogin(trips);
    }

    long commits() {
        return trips.stream().filter(Trip::committed).count();
    }

    long roundTrips() {
        return trips.size() + commits();
    }
}
