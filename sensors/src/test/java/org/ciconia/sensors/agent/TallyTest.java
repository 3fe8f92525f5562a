package org.ciconia.sensors.agent;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.ciconia.sensors.readings.StationSummary;
import org.ciconia.sensors.ultimeter.LineDecoder;
import org.junit.jupiter.api.Test;

class TallyTest {
    private static final String WIND = "Wind: Cur 8.0KPH 180Deg, 1mAvg 36.0KPH, 1mPeak 40.0KPH 176Deg\n";
    private static final String COLD = "Temp Out: Cur 23.0F, Hi 23.0F, Lo 23.0F\n";

    @Test
    void aTemperatureInTextTakesTheWindOfItsReport() {
        assertThat(of(WIND + "WChill: Cur ---F, Lo ---F\n" + COLD).lowWindChill())
                .isEqualTo(-13.68);
    }

    @Test
    void aWindSensorThatShowsDashesGivesNoChill() {
        String rest = "--------------------001F0258\n";
        StationSummary records = of("!!01680080----" + rest + "!!--------00E6" + rest);
        StationSummary text = of(WIND + WIND.replace("36.0", "---") + COLD);

        assertThat(new StationSummary[] {records, text}).allSatisfy(summary -> {
            assertThat(summary.meanWind()).isEqualTo(10.0);
            assertThat(summary.meanTemperature()).isEqualTo(-5.0);
            assertThat(summary.lowWindChill()).isNull();
        });
    }

    private static StationSummary of(String lines) {
        Tally tally = new Tally();
        new LineDecoder(tally::add, () -> {}).accept(lines.getBytes(US_ASCII), lines.length());
        return tally.summary(Instant.EPOCH);
    }
}
