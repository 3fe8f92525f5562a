package org.ciconia.sensors.ultimeter;

import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** All that a station is ever told. Only these names cross the network, so no other letter can reach the port. */
public enum StationCommand {
    LOGGER_MODE,
    MODEM_MODE,
    SET_CLOCK;

    public static Optional<StationCommand> named(String word) {
        return Stream.of(values())
                .filter(command -> command.word().equals(word))
                .findFirst();
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Mode modeAfter(Mode before) {
        return switch (this) {
            case LOGGER_MODE -> Mode.LOGGER;
            case MODEM_MODE -> Mode.MODEM;
            case SET_CLOCK -> before;
        };
    }

    /** Empty if it cannot be done: the clock is set in modem mode, and we know no way back to a mode chosen by hand. */
    public Optional<String> text(Mode before, LocalDateTime now) {
        if (this != SET_CLOCK) {
            return Optional.of(modeAfter(before).command());
        }
        String clock = String.format(
                Locale.ROOT,
                ">A%04d%04d\r>U%04d\r",
                now.getDayOfYear() - 1,
                now.getHour() * 60 + now.getMinute(),
                now.getYear());
        return before == Mode.LISTEN ? Optional.empty() : Optional.of(Mode.MODEM.command() + clock + before.command());
    }
}
