package org.ciconia.sensors.ultimeter;

import java.util.Optional;
import java.util.function.Consumer;

/** Turns the bytes of a serial line into observations, in either mode. Each damaged line counts once as noise. */
public final class LineDecoder {
    private static final int LONGEST_LINE = 256;

    private final Consumer<Observation> observations;
    private final Runnable noise;
    private final StringBuilder line = new StringBuilder();
    private final ModemLines text = new ModemLines();
    private boolean counted;

    public LineDecoder(Consumer<Observation> observations, Runnable noise) {
        this.observations = observations;
        this.noise = noise;
    }

    public void accept(byte[] bytes, int length) {
        for (int i = 0; i < length; i++) {
            char next = (char) (bytes[i] & 0xFF);
            if (next == '\r' || next == '\n') {
                endLine();
            } else if (line.append(next).length() > LONGEST_LINE) {
                countNoise();
                line.delete(0, LONGEST_LINE / 2);
            }
        }
    }

    private void endLine() {
        if (!line.isEmpty()) {
            // A whole record may follow one that was cut off before its line end.
            int header = line.lastIndexOf(LoggerRecord.HEADER);
            if (header > 0) {
                countNoise();
            }
            if (header >= 0) {
                text.forgetWind();
            }
            Optional<Observation> read = header < 0
                    ? text.parse(line.toString())
                    : LoggerRecord.parse(line.substring(header)).map(LoggerRecord::observation);
            read.filter(Observation::isPossible).ifPresentOrElse(observations, this::countNoise);
        }
        line.setLength(0);
        counted = false;
    }

    private void countNoise() {
        text.forgetWind();
        if (!counted) {
            noise.run();
        }
        counted = true;
    }
}
