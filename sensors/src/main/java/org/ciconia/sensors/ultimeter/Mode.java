package org.ciconia.sensors.ultimeter;

import java.util.Locale;

/** The mode in which the agent keeps the station. */
public enum Mode {
    LOGGER(">I\r"),
    MODEM(">\r"),
    /** Whichever was chosen on the station's keys: nothing is written to it. */
    LISTEN("");

    private final String command;

    Mode(String command) {
        this.command = command;
    }

    public String command() {
        return command;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
