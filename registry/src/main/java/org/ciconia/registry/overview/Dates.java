package org.ciconia.registry.overview;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** Times as the overview and the help desk write them. */
public final class Dates {
    /** A new certificate must reach every partner, which takes weeks. */
    public static final Duration CERTIFICATE_NOTICE = Duration.ofDays(30);

    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'").withZone(ZoneOffset.UTC);
    private static final DateTimeFormatter SECOND =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'").withZone(ZoneOffset.UTC);

    private Dates() {}

    public static String minute(Instant time) {
        return MINUTE.format(time);
    }

    public static String second(Instant time) {
        return SECOND.format(time);
    }

    /** The end of a sentence about something that ends at this time. */
    public static String expiry(Instant end, Instant now) {
        return (end.isBefore(now) ? " expired on " : " expires on ") + minute(end) + ".";
    }
}
