package org.ciconia.sensors.ultimeter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineDecoderTest {
    /** 36 km/h from the north, and -4 °F. */
    private static final String RECORD = "!!016800FFFFD8--------------------001F0258";

    private final List<Observation> seen = new ArrayList<>();
    private final AtomicInteger noise = new AtomicInteger();
    private final LineDecoder decoder = new LineDecoder(seen::add, noise::incrementAndGet);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "garbage\u00ff\u0000\r\n",
                "!!016800FFFFD8\r\n",
                "!!016800FFFFD8",
                "!",
                RECORD + "00\r\n",
                "!!01G800FFFFD8--------------------001F0258\r\n",
                "!!-16800FFFFD8--------------------001F0258\r\n",
                "!!F16800FFFFD8--------------------001F0258\r\n",
                "!!016800FF7FD8--------------------001F0258\r\n",
                "Wind: Cur 8.0MPH 180Deg, 1mAvg 4.6MPH, 1mPeak 9.8MPH 976Deg\r\n",
                "Temp Out: Cur 75.7F, Hi 7\r\n"
            })
    void aDamagedLineIsCountedOnceAndTheNextRecordIsRead(String damaged) {
        feed(damaged + RECORD + "\r\n");

        assertThat(noise).hasValue(1);
        assertThat(seen).containsExactly(new Observation(10.0, 10.0, 0, -20.0, 10.0));
    }

    @Test
    void anEndlessLineIsCountedBeforeItEnds() {
        feed("7".repeat(100_000));
        assertThat(noise).hasValue(1);

        feed(RECORD + "\r\n");
        assertThat(noise).hasValue(1);
        assertThat(seen).hasSize(1);
    }

    @Test
    void anAbsentSensorIsNoZero() {
        feed("!!" + "-".repeat(32) + "001F0258\r\nWind: Cur --.-MPH ---Deg, 1mAvg --.-MPH, 1mPeak --.-MPH ---Deg\r\n");

        assertThat(seen).containsExactly(Observation.NOTHING, Observation.NOTHING);
        assertThat(noise).hasValue(0);
    }

    @Test
    void temperaturesInTextMayBeNegativeOrInCelsius() {
        feed("Temp Out: Cur -4.0F, Hi 75.7F, Lo -9.6F\r\nTemp Out: Cur  3.5C, Hi 9.0C, Lo 1.0C\r\n");

        assertThat(seen).extracting(Observation::temperature).containsExactly(-20.0, 3.5);
    }

    @Test
    void theClockCountsDaysFromZeroAndIsNotSetInAModeThatCannotBeRestored() {
        LocalDateTime last = LocalDateTime.parse("2024-12-31T23:59");

        assertThat(StationCommand.SET_CLOCK.text(Mode.LOGGER, last)).hasValue(">\r>A03651439\r>U2024\r>I\r");
        assertThat(StationCommand.SET_CLOCK.text(Mode.LISTEN, last)).isEmpty();
    }

    private void feed(String text) {
        for (byte next : text.getBytes(ISO_8859_1)) {
            decoder.accept(new byte[] {next}, 1);
        }
    }
}
