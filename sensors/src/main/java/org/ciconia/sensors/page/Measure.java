package org.ciconia.sensors.page;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ciconia.sensors.readings.MoteReading;
import org.ciconia.sensors.readings.StationSummary;
import org.ciconia.sensors.text.Texts;

/** What the charts, the tables and the download show of a device. */
public enum Measure {
    TEMPERATURE("°C", 1),
    LOW_TEMPERATURE("°C", 1),
    HIGH_TEMPERATURE("°C", 1),
    WIND_CHILL("°C", 1),
    LOW_WIND_CHILL("°C", 1),
    WIND("m/s", 1),
    PEAK_WIND("m/s", 1),
    PEAK_DIRECTION("°", 0),
    HUMIDITY("%", 1),
    LIGHT("lx", 0);

    static final List<Measure> OF_STATION = List.of(
            TEMPERATURE,
            LOW_TEMPERATURE,
            HIGH_TEMPERATURE,
            WIND_CHILL,
            LOW_WIND_CHILL,
            WIND,
            PEAK_WIND,
            PEAK_DIRECTION);
    static final List<Measure> OF_MOTE = List.of(TEMPERATURE, HUMIDITY, LIGHT);

    private final String unit;
    private final int decimals;

    Measure(String unit, int decimals) {
        this.unit = unit;
        this.decimals = decimals;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String label(Texts texts) {
        return texts.get("measure." + key());
    }

    public String heading(Texts texts) {
        return label(texts) + " (" + unit + ")";
    }

    public String number(double value, Texts texts) {
        return texts.number(value, decimals);
    }

    public String withUnit(double value, Texts texts) {
        return number(value, texts) + (this == PEAK_DIRECTION ? "" : "\u00a0") + unit;
    }

    Optional<Double> in(StationSummary summary) {
        return switch (this) {
            case TEMPERATURE -> Optional.ofNullable(summary.meanTemperature());
            case LOW_TEMPERATURE -> Optional.ofNullable(summary.lowTemperature());
            case HIGH_TEMPERATURE -> Optional.ofNullable(summary.highTemperature());
            case WIND_CHILL -> Optional.ofNullable(summary.meanWindChill());
            case LOW_WIND_CHILL -> Optional.ofNullable(summary.lowWindChill());
            case WIND -> Optional.ofNullable(summary.meanWind());
            case PEAK_WIND -> Optional.ofNullable(summary.peakWind());
            case PEAK_DIRECTION -> Optional.ofNullable(summary.peakDirection()).map(Integer::doubleValue);
            case HUMIDITY, LIGHT -> Optional.empty();
        };
    }

    Optional<Double> in(MoteReading reading) {
        return switch (this) {
            case TEMPERATURE -> Optional.ofNullable(reading.temperature());
            case HUMIDITY -> Optional.ofNullable(reading.humidity());
            case LIGHT -> Optional.ofNullable(reading.light());
            default -> Optional.empty();
        };
    }
}
