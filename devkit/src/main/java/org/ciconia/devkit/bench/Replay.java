package org.ciconia.devkit.bench;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends a login's statements again and again. What differed between two real logins in a row differs in each copy too. */
final class Replay {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}");
    private static final String BYTES = "\\x";
    private static final long LEAST_TIME = 1_000_000_000_000L;
    private static final int FRESH_CHARACTERS = 16;

    private final LoggedLogin first;
    private final LoggedLogin second;
    private final long loggedAt = System.currentTimeMillis();
    private final AtomicLong copies = new AtomicLong();

    Replay(LoggedLogin first, LoggedLogin second) {
        this.first = first;
        this.second = second;
    }

    long copies() {
        return copies.get();
    }

    void once(Connection connection) throws SQLException {
        long copy = copies.incrementAndGet();
        Map<String, String> fresh = new HashMap<>();
        for (int i = 0; i < second.trips().size(); i++) {
            LoggedLogin.Trip trip = second.trips().get(i);
            connection.setAutoCommit(!trip.committed());
            try (PreparedStatement statement = connection.prepareStatement(String.join(";", trip.statements()))) {
                for (int at = 0; at < trip.values().size(); at++) {
                    statement.setObject(
                            at + 1,
                            next(
                                    first.trips().get(i).values().get(at),
                                    trip.values().get(at),
                                    copy,
                                    fresh));
                }
                statement.execute();
            }
            if (trip.committed()) {
                connection.commit();
            }
        }
    }

    /** A time moves with the clock, a counter keeps its stride, and a random text gets a new beginning. */
    private @Nullable Object next(
            @Nullable String earlier, @Nullable String value, long copy, Map<String, String> fresh) {
        if (earlier == null || value == null) {
            return null;
        }
        if (value.startsWith(BYTES)) {
            return HexFormat.of().parseHex(value, BYTES.length(), value.length());
        }
        if (NUMBER.matcher(value).matches()) {
            long number = Long.parseLong(value);
            return number >= LEAST_TIME
                    ? number + System.currentTimeMillis() - loggedAt
                    : number + copy * (number - Long.parseLong(earlier));
        }
        return value.equals(earlier) || value.length() < FRESH_CHARACTERS
                ? value
                : fresh.computeIfAbsent(
                        value,
                        old -> HexFormat.of()
                                        .toHexDigits(ThreadLocalRandom.current().nextLong())
                                + old.substring(FRESH_CHARACTERS));
    }
}
