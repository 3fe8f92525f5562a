package org.ciconia.sensors.readings;

import java.util.Locale;

/**
 * A device, as those who read its history know it.
 *
 * @param invented says that its readings are simulated
 */
public record Source(String mac, Kind kind, String name, boolean invented) {
    public enum Kind {
        STATION,
        MOTE;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
