package org.ciconia.sensors.text;

import java.math.RoundingMode;
import java.text.MessageFormat;
import java.text.NumberFormat;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Words, numbers and dates in one of the portal's languages. */
public record Texts(Locale language) {
    public static final List<String> LANGUAGES = List.of("en", "de", "es", "el");
    public static final Texts ENGLISH = new Texts(Locale.ENGLISH);

    /** English stands in for a language that we do not have. */
    public static Texts in(@Nullable String code) {
        return code != null && LANGUAGES.contains(code) ? new Texts(Locale.forLanguageTag(code)) : ENGLISH;
    }

    public String get(String key, Object... arguments) {
        // Otherwise English would be answered in the machine's own language.
        Locale file = language.equals(Locale.ENGLISH) ? Locale.ROOT : language;
        return new MessageFormat(ResourceBundle.getBundle("sensors-texts", file).getString(key), language)
                .format(arguments);
    }

    /** Without separators of thousands, which read as a decimal mark in another language. */
    public String number(double value, int decimals) {
        NumberFormat format = NumberFormat.getNumberInstance(language);
        format.setGroupingUsed(false);
        format.setRoundingMode(RoundingMode.UNNECESSARY);
        format.setMinimumFractionDigits(decimals);
        format.setMaximumFractionDigits(decimals);
        return format.format(Decimals.rounded(value, decimals));
    }

    public String time(String formatKey, TemporalAccessor time) {
        return DateTimeFormatter.ofPattern(get(formatKey), language).format(time);
    }
}
