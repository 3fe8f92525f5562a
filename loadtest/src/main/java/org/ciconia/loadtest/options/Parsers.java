package org.ciconia.loadtest.options;

import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ciconia.common.CommandFailure;
import org.ciconia.common.Durations;
import org.ciconia.loadtest.measure.Mix;

/** Readers of option values. Each says what it expects when it cannot read one. */
public final class Parsers {
    private static final String NUMBER = "(\\d+(?:\\.\\d+)?)";

    private static final Pattern MIX = Pattern.compile("(\\d{1,3}) ?: ?(\\d{1,3})");

    private Parsers() {}

    public static Function<String, Double> number(double least, double most) {
        return text -> {
            expect(text.matches(NUMBER), "a plain number such as 50 or 2.5", text);
            double value = Double.parseDouble(text);
            expect(value >= least && value <= most, "a number from " + plain(least) + " to " + plain(most), text);
            return value;
        };
    }

    public static Function<String, Integer> count(int most) {
        return text -> {
            expect(text.matches("\\d+"), "a whole number", text);
            return number(1, most).apply(text).intValue();
        };
    }

    public static Function<String, Double> seconds(double least, double most) {
        return text -> {
            double seconds = Durations.seconds(text)
                    .orElseThrow(() -> unexpected("a time with its unit, such as 500ms, 90s or 5m", text));
            expect(
                    seconds >= least && seconds <= most,
                    "a time from " + plain(least) + "s to " + plain(most) + "s",
                    text);
            return seconds;
        };
    }

    public static double share(String text) {
        expect(text.endsWith("%"), "a percentage such as 0.5%", text);
        return number(0, 100).apply(text.substring(0, text.length() - 1).strip()) / 100;
    }

    public static boolean yes(String text) {
        expect(text.matches("(?i)true|false|yes|no|on|off"), "true or false", text);
        return text.matches("(?i)true|yes|on");
    }

    public static Function<String, String> oneOf(String... words) {
        return text -> {
            expect(Stream.of(words).anyMatch(text::equalsIgnoreCase), "one of " + String.join(", ", words), text);
            return text.toLowerCase(Locale.ROOT);
        };
    }

    public static URI url(String text) {
        try {
            URI url = new URI(text);
            CommandFailure.unless(
                    url.getHost() != null
                            && url.getUserInfo() == null
                            && String.valueOf(url.getScheme()).matches("https?"),
                    "expected a URL that begins with http:// or https:// and holds no password");
            return url;
        } catch (URISyntaxException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()), e);
        }
    }

    public static Instant instant(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw unexpected("a time with its zone, such as 2030-01-31T14:00:00Z", text);
        }
    }

    public static List<Mix> mixes(String text) {
        Matcher mix = MIX.matcher(text);
        if (mix.matches() && Integer.parseInt(mix.group(1)) + Integer.parseInt(mix.group(2)) == 100) {
            return List.of(new Mix(Integer.parseInt(mix.group(1)) / 100.0));
        }
        expect(
                text.matches("(?i)ipv6|ipv4|both"),
                "ipv6, ipv4, both, or shares of IPv6 and IPv4 that add up to 100, such as 90:10",
                text);
        return text.equalsIgnoreCase("both")
                ? List.of(Mix.IPV6, Mix.IPV4)
                : List.of(text.endsWith("6") ? Mix.IPV6 : Mix.IPV4);
    }

    public static <T> List<T> list(String text, Function<String, T> reader) {
        List<T> items = Stream.of(text.split("[,;]"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .map(reader)
                .toList();
        expect(!items.isEmpty(), "at least one value", text);
        return items;
    }

    public static void expect(boolean holds, String expected, String text) {
        if (!holds) {
            throw unexpected(expected, text);
        }
    }

    private static CommandFailure unexpected(String expected, String text) {
        return new CommandFailure("expected " + expected + ", not '" + text + "'");
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
